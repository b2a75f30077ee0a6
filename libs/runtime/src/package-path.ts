import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships with Feedwright, whether this code runs from source, from dist/ or installed. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('feedwright/package.json')), ...parts);
}
