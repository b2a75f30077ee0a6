import { execute } from '@feedwright/journal';
import { createInstallation, type Installation } from '@feedwright/testing/cli';

let installation: Installation;
beforeAll(async () => (installation = await createInstallation()));
afterAll(() => installation.remove());

test('with no server, a scheduled import outlives its command, and the first fetch after its time applies it', async () => {
  const { run, json, write, folder, database } = installation;
  const definition = {
    catalogs: { products: { key: ['sku'], fields: { sku: { type: 'text' }, price: { type: 'integer' } } } },
    feeds: { acme: { catalog: 'products', mode: 'snapshot', source: { url: `${folder}/drop-*.csv` } } },
  };
  await run(['define', await write('feedwright.yaml', JSON.stringify(definition))]);
  const prices = () => database.tuples('SELECT price::int FROM feedwright_default.products');
  const list = await write('list.csv', 'sku,price\nA,12\n');
  const later = new Date(Date.now() + 3_600_000).toISOString();
  const scheduled = await json(['import', list, '--feed', 'acme', '--yes', '--effective', later]);
  expect(scheduled).toMatchObject({ status: 0, document: { status: 'scheduled', effectiveAt: later } });

  // Moved up through the journal, because a command that did so would apply it too.
  const { id, plan: planHash, approvedBy: actor } = scheduled.document;
  const effectiveAt = new Date(Date.now() - 60_000).toISOString();
  await execute(
    database,
    { tenant: 'default', importId: id },
    { type: 'ApprovePlan', planHash, confirmed: [], actor, effectiveAt },
  );
  expect((await run(['status'])).stdout).toMatch(new RegExp(`Scheduled:.*${id}.*Overdue: 1 import`, 's'));
  expect(await prices()).toEqual([]);

  expect(await run(['fetch', 'acme'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`The scheduled import ${id} was due, and is now reconciled.`),
  });
  expect(await prices()).toEqual([[12]]);
});

test('a date alone is refused where midnight has two readings', async () => {
  const args = ['import', 'list.csv', '--feed', 'acme', '--effective', '2027-07-01'];
  expect(await installation.run(args, { TZ: 'America/New_York' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('2027-07-01T00:00-04:00 is yours'),
  });
});
