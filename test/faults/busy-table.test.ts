import { file, sends, useRig } from './rig';

const rig = useRig();

test('a write that commits while the reconciler reads is not taken for a difference', async () => {
  const shop = await rig.shop();
  const { id } = await shop.import('acme', file({ A: 1, B: 1 }));
  // This gives the reconciler a row to excuse, so that it reads history as well as rows.
  await shop.sql(`UPDATE ${shop.table} SET price = 2 WHERE sku = 'A'`);

  // Before each statement of the check, one more write commits.
  let [writes, checking] = [0, true];
  void (async () => {
    while (checking) {
      const held = await rig.hold(
        ({ client, transaction }) => client === 'reconciler' && transaction.includes('REPEATABLE READ'),
      );
      if (checking) await shop.sql(`UPDATE ${shop.table} SET price = 1 + ${++writes} % 2 WHERE sku = 'B'`);
      held.forward();
    }
  })();
  const checked = await shop.act('reconcile', id).finally(() => (checking = false));
  expect(checked).toMatchObject({ status: 'reconciled', differences: [] });
  expect(writes).toBeGreaterThan(5);
});

/** Commits a write each time that the applier is about to begin, so that it never finds the table as planned. */
async function approveUnderWrites(feed: object, sqlOf: (table: string, count: number) => string) {
  const shop = await rig.shop(feed);
  await shop
    .send('acme', file({ A: 1, B: 1 }))
    .then((first) => first.status === 'planned' && shop.approve(first));
  let [writes, writing] = [0, true];
  void (async () => {
    while (writing) {
      const held = await rig.hold(sends('applier', 'BEGIN'));
      if (writing) await shop.sql(sqlOf(shop.table, ++writes));
      held.forward();
    }
  })();
  const sent = await shop.send('acme', file({ A: 2, B: 1 }));
  const ended = sent.status === 'planned' ? await shop.approve(sent) : sent;
  writing = false;
  return { shop, ended };
}

test('an import gets through on a table whose other items are never left alone', async () => {
  const { shop, ended } = await approveUnderWrites(
    {},
    (table, n) => `UPDATE ${table} SET note = ${n} WHERE sku = 'B'`,
  );
  expect(ended).toMatchObject({ status: 'reconciled', staleCount: 1 });
  expect(await shop.prices()).toEqual({ A: 2, B: 1 });
});

test('an import whose own items are never left alone fails after a bounded number of plans', async () => {
  const { shop, ended } = await approveUnderWrites(
    { approval: 'auto' },
    (table, n) => `UPDATE ${table} SET price = 100 + ${n} WHERE sku = 'A'`,
  );
  expect(ended).toMatchObject({
    status: 'failed',
    staleCount: 20,
    problems: [{ code: 'import.step_failed' }],
  });
  expect((await shop.prices()).A).toBeGreaterThan(100);
  expect((await shop.act('retry', ended.id)).status).toBe('reconciled');
  expect(await shop.prices()).toEqual({ A: 2, B: 1 });
});
