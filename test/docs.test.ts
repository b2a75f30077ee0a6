import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROBLEM_CODES } from '@feedwright/contracts';

const pages = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const matches = (path: string, pattern: RegExp) =>
  [...readFileSync(path, 'utf8').matchAll(pattern)].map(([, found]) => found!);
const linksIn = (path: string) =>
  matches(path, /\]\((?!https?:)([^)#]+)/g).map((target) => join(dirname(path), target));

test('every problem code has its entry, and no other', () => {
  expect(matches('docs/problems.md', /^\| `(.+?)`/gm).sort()).toEqual(Object.keys(PROBLEM_CODES).sort());
});

test('the README leads to every page, and no link is dead', () => {
  expect(linksIn('README.md')).toEqual(expect.arrayContaining(pages));
  expect(['README.md', ...pages].flatMap(linksIn).filter((path) => !existsSync(path))).toEqual([]);
});
