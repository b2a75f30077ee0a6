import { readdir, readFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** Every import loads these. Finding and reading their hundreds of files would be a third of its start. */
const BUNDLED = [
  '@exodus/bytes',
  'big.js',
  'commander',
  'content-disposition',
  'croner',
  'csv-parse',
  'entities',
  'fastest-levenshtein',
  'fastify',
  'ipaddr.js',
  // Its operators are global, so a program that embeds Feedwright must not share this copy.
  'jsep',
  'p-limit',
  'pg',
  'pg-copy-streams',
  'pino',
  'saxen',
  'xlsx',
  'yauzl',
  'yazl',
  'zod',
];

/** What those require only for features that Feedwright does not use. */
const NEVER_LOADED = [
  '@fastify/ajv-compiler',
  '@fastify/fast-json-stringify-compiler',
  'light-my-request',
  'pg-native',
];

/** CommonJS packages expect a `require`, which an ES module lacks. */
const REQUIRE = `import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);`;

/**
 * An xls file spreads its texts over many records. For each character, SheetJS asks whether a new record starts
 * there by searching the list of all their starts, so the time grows with the square of the file's size. This patch
 * asks a Set instead.
 */
const indexXlsRecords = {
  name: 'index-xls-records',
  setup(plugin) {
    const search = 'this.lens.indexOf(loc) !== -1';
    plugin.onLoad({ filter: /[\\/]xlsx\.mjs$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!source.includes(search)) throw new Error('SheetJS has changed. Is this patch still needed?');
      return { contents: source.replaceAll(search, '(this.lensIndex ??= new Set(this.lens)).has(loc)') };
    });
  },
};

const importPublished = (published) => ({
  name: 'import-published',
  setup: ({ onResolve }) =>
    onResolve(
      { filter: /^@feedwright\// },
      ({ path }) => published[path] && { path: published[path], external: true },
    ),
});

const COMMON = {
  outdir: 'dist',
  tsconfig: 'tsconfig.base.json',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

/** For code that others import: every package stays outside. */
export const bundleLibrary = (entryPoints) => build({ ...COMMON, entryPoints, packages: 'external' });

/**
 * One build for each program, so that it holds only what it uses. Gives the folders of the packages inside it.
 * `published` maps a library to the package's own export of it, which is then imported and not copied.
 */
export async function bundleProgram(name, path, published = {}) {
  const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));
  const { metafile } = await build({
    ...COMMON,
    entryPoints: { [name]: path },
    chunkNames: `${name}-parts/[name]-[hash]`,
    external: [
      ...Object.keys(dependencies).filter((dependency) => !BUNDLED.includes(dependency)),
      ...NEVER_LOADED,
    ],
    alias: { 'buffer-crc32': './infra/native-crc32.mjs' },
    banner: { js: REQUIRE },
    plugins: [importPublished(published), indexXlsRecords],
    metafile: true,
  });
  return packagesIn(metafile);
}

export const packagesIn = ({ inputs }) =>
  Object.keys(inputs).flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);

/** Copies of packages must travel with their licences. */
export async function licencesOf(folders) {
  const notices = [...new Set(folders)].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? await readFile(`${folder}/${file}`, 'utf8') : ''}`;
  });
  return (await Promise.all(notices)).join('\n----\n\n');
}
