import { execFileSync } from 'node:child_process';

export default function globalSetup() {
  // Workers and the CLI run from dist/, which must match the source under test.
  execFileSync(process.execPath, ['infra/build.mjs'], { stdio: 'inherit' });
}
