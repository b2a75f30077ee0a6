import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';

const ENTRY_POINTS = {
  feedwright: 'apps/cli/src/main.ts',
  'client/index': 'libs/client/src/published.ts',
  'client/node': 'libs/client/src/node-transport.ts',
  'reading-worker': 'libs/records/src/worker/main.ts',
};

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(Object.entries(ENTRY_POINTS).filter(([, path]) => existsSync(path))),
  outdir: 'dist',
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
});

const { definitionJsonSchema } = await tsImport('../libs/definitions/src/json-schema.ts', import.meta.url);
await mkdir('dist', { recursive: true });
await writeFile('dist/definition.schema.json', JSON.stringify(definitionJsonSchema(), null, 2));
