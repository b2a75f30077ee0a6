import { createDatabase } from '@feedwright/testing/postgres';
import { openLog } from './log';

function logged(write: (log: ReturnType<typeof openLog>) => void) {
  let text = '';
  write(openLog('info', { write: (line) => void (text += line) }));
  return text;
}

test("PostgreSQL's errors are logged without the values that they quote", async () => {
  const { database, drop } = await createDatabase({ migrated: false });
  await database.run(`CREATE TABLE t (sku text PRIMARY KEY); INSERT INTO t VALUES ('hidden')`);
  const errors = await Promise.all(
    [
      `INSERT INTO t VALUES ('hidden')`,
      `SELECT E'hidden\\n    at hidden'::integer`,
      `DO $$ BEGIN RAISE 'hidden'; END $$`,
      `DO $$ BEGIN RAISE 'hidden' USING ERRCODE = 'SH001'; END $$`,
    ].map((sql) => database.run(sql).catch((error) => error)),
  ).finally(drop);

  const text = logged((log) => {
    for (const err of errors) {
      log.warn({ err, importId: 'the-import' }, 'failed');
      log.warn({ err: new Error('Wrapped.', { cause: err }) }, 'failed');
      log.warn(err);
    }
  });
  expect(text).not.toContain('hidden');
  expect(JSON.parse(text.split('\n')[0]!)).toMatchObject({
    level: 'warn',
    importId: 'the-import',
    err: { code: '23505' },
  });
});

test('neither the password of a URL nor what a library hangs on its error is logged', () => {
  const err = Object.assign(new Error('No route to https://user:hidden@example.test/'), {
    request: { token: 'hidden' },
  });
  const text = logged((log) => log.error({ err }, 'failed'));
  expect(text).not.toContain('hidden');
  expect(text).toContain('No route to https://example.test/');
});
