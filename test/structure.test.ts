import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import ts from 'typescript';

const sources = new Map(
  ['contracts', 'libs', 'services', 'apps']
    .flatMap((folder) => ts.sys.readDirectory(folder, ['.ts', '.tsx'], ['**/node_modules', '**/*.test.ts']))
    .map((path) => [path, readFileSync(path, 'utf8')]),
);

const { compilerOptions } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8'));
const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, baseUrl: '.' }, process.cwd());

/** Imports of types and dynamic imports count too. */
function importsOf(path: string) {
  return ts
    .preProcessFile(sources.get(path)!)
    .importedFiles.filter(({ fileName }) => /^(\.|@feedwright\/)/.test(fileName))
    .flatMap(
      ({ fileName }) => ts.resolveModuleName(fileName, resolve(path), options, ts.sys).resolvedModule ?? [],
    )
    .map(({ resolvedFileName }) => relative('.', resolvedFileName))
    .filter((imported) => sources.has(imported));
}

function circlesAmong(files: Iterable<string>, importsOf: (file: string) => string[]) {
  const circles = new Set<string>();
  const done = new Set<string>();
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) circles.add([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) {
      for (const imported of importsOf(file)) visit(imported, [...trail, file]);
      done.add(file);
    }
  }
  for (const file of files) visit(file, []);
  return [...circles];
}

test('the search for circles follows both kinds of path, and finds one', () => {
  expect(importsOf('libs/journal/src/projection.ts')).toEqual(
    expect.arrayContaining(['libs/database/src/index.ts', 'libs/journal/src/import-state.ts']),
  );
  const graph: Record<string, string[]> = { a: ['b', 'c'], b: ['c'], c: ['d'], d: ['b'] };
  expect(circlesAmong(['a'], (file) => graph[file]!)).toEqual(['b > c > d > b']);
});

test('no file imports itself by way of others', () => {
  expect(circlesAmong(sources.keys(), importsOf)).toEqual([]);
});

test('only the journal queries the list of imports', () => {
  // The help of `feedwright psql` shows a query that a user might type.
  const namesIt = (line: string) => /feedwright\.imports\b/.test(line) && !line.includes('psql -c');
  const naming = [...sources].filter(([, text]) => text.split('\n').some(namesIt)).map(([path]) => path);
  expect(naming).toContain('libs/journal/src/projection.ts');
  expect(naming.filter((path) => !path.startsWith('libs/journal/'))).toEqual([]);
});
