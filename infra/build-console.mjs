import { cp } from 'node:fs/promises';
import { build } from 'esbuild';
import { packagesIn } from './bundle.mjs';

const OUT = 'dist/console';

/** React Aria carries its phrases in dozens of languages, a fifth of the bundle. It falls back to English. */
const englishOnly = {
  name: 'english-only',
  setup: ({ onLoad }) =>
    onLoad({ filter: /[\\/]intl[\\/].*[a-z]{2}-[A-Z]{2}\.mjs$/ }, ({ path }) =>
      path.endsWith('en-US.mjs') ? undefined : { contents: 'export default undefined' },
    ),
};

/** Gives the folders of the packages inside it. */
export async function buildConsole() {
  const options = {
    outdir: OUT,
    bundle: true,
    minify: true,
    target: ['chrome123', 'firefox128', 'safari17.5'],
    loader: { '.woff2': 'file' },
    legalComments: 'none',
    plugins: [englishOnly],
    metafile: true,
    logLevel: 'warning',
  };
  const [{ metafile }] = await Promise.all([
    build({ ...options, entryPoints: ['apps/console/src/main.tsx'], format: 'esm' }),
    build({ ...options, entryPoints: ['apps/console/src/opening.ts'], format: 'iife' }),
  ]);
  await cp('apps/console/public', OUT, { recursive: true });
  return packagesIn(metafile);
}
