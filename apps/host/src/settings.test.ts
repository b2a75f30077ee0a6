import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { DEFAULT_LIMITS } from '@feedwright/contracts';
import { packagePath } from '@feedwright/runtime';
import { readSettings } from './settings';

test('with nothing set, or set to nothing, everything is local', () => {
  expect(
    readSettings({ FEEDWRIGHT_HOME: '', FEEDWRIGHT_DATABASE_URL: '', FEEDWRIGHT_TENANT: '' }),
  ).toMatchObject({
    home: resolve('.feedwright'),
    databaseUrl: undefined,
    tenant: 'default',
    kafka: undefined,
    limits: DEFAULT_LIMITS,
  });
});

test('every limit has a documented variable', async () => {
  const variables = (await readFile(packagePath('docs', 'settings.md'), 'utf8')).match(
    /FEEDWRIGHT_LIMIT_\w+/g,
  )!;
  const { limits } = readSettings(Object.fromEntries(variables.map((name) => [name, '7'])));
  expect(limits).toEqual(Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, 7])));
});

test.each([
  ['FEEDWRIGHT_LIMIT_FILE_BYTES', '5GB'],
  ['FEEDWRIGHT_LIMIT_ROWS', '0'],
  ['FEEDWRIGHT_TENANT', 'two words'],
  ['FEEDWRIGHT_LOG_LEVEL', 'loud'],
  ['FEEDWRIGHT_DATABASE_URL', 'host=db password=hidden'],
])('a mistake in %s is named, and its value is not repeated', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name}: (?!.*hidden)`));
});
