import { readFileSync } from 'node:fs';
import { packagePath } from '@feedwright/runtime';

test('every test that docs/guarantees.md names exists', () => {
  const page = readFileSync(packagePath('docs', 'guarantees.md'), 'utf8');
  const lists = [...page.matchAll(/^- `(.+)`\n((?: {2}- .+\n)+)/gm)];
  const missing = lists.flatMap(([, path, titles]) => {
    const source = readFileSync(packagePath(path!), 'utf8');
    return titles!.match(/(?<=^ {2}- ).+/gm)!.filter((title) => !source.includes(title));
  });
  expect(lists.length).toBeGreaterThan(0);
  expect(missing).toEqual([]);
});
