import { cp } from 'node:fs/promises';
import { build } from 'esbuild';
import { packagesIn } from './bundle.mjs';

const OUT = 'dist/console';

/** Gives the folders of the packages inside it. */
export async function buildConsole() {
  const { metafile } = await build({
    entryPoints: ['apps/console/src/main.tsx'],
    outdir: OUT,
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox128', 'safari17.5'],
    loader: { '.woff2': 'file' },
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  });
  await cp('apps/console/public', OUT, { recursive: true });
  return packagesIn(metafile);
}
