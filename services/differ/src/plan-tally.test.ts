import { ItemModel, type Change } from '@feedwright/catalog';
import { catalogSchema } from '@feedwright/contracts';
import { PlanTally } from './plan-tally';
import { rejection } from './proposal';

const model = new ItemModel(
  catalogSchema.parse({
    key: ['sku'],
    fields: { sku: { type: 'text' }, title: { type: 'text' }, stock: { type: 'integer' } },
  }),
  true,
);
const change = (kind: Change['kind'], row: number | null, fields: Change['fields'] = []): Change => ({
  key: ['A'],
  kind,
  row,
  version: 2,
  fields,
  published: [],
});
const write = (field: string, old: string | null, value: string, marks = {}) =>
  change('changed', 2, [{ field, effect: 'written', old, new: value, ...marks }]);
const unknown = (row: number) => rejection({ key: ['X'], row }, 'item.unknown', 'Not there.');

function tallyOf(changes: Change[], batchRows?: number) {
  const tally = new PlanTally(model, batchRows);
  for (const each of changes) tally.add(each);
  return tally;
}

test('every record of a file is counted once, and one that the plan rejects is no longer accepted', () => {
  const tally = tallyOf([
    change('added', 2),
    change('changed', 3),
    change('reactivated', 4),
    unknown(5),
    change('missing', null),
    change('deactivated', null),
  ]);
  expect(tally.counts({ records: 10, accepted: 8, rejected: 1, ignored: 1 })).toEqual({
    records: 10,
    accepted: 7,
    rejected: 2,
    ignored: 1,
    added: 1,
    changed: 1,
    reactivated: 1,
    unchanged: 4,
    shadowed: 0,
    keptEmpty: 0,
    renamed: 0,
    setAside: 0,
    missing: 2,
    deactivated: 1,
  });
});

test('without a file, the records are the items that were named', () => {
  expect(tallyOf([change('changed', null), unknown(1), change('deactivated', null)]).counts()).toMatchObject({
    records: 2,
    accepted: 1,
    rejected: 1,
    unchanged: 0,
  });
});

test('batches cover the plan without a gap, and know their rows and events', () => {
  const changes = [
    change('added', 2),
    unknown(3),
    change('changed', 7),
    change('deactivated', null),
    change('missing', null),
  ];
  expect(tallyOf(changes, 2).batches).toEqual([
    { firstSeq: 0, endSeq: 2, firstRow: 2, lastRow: 3, events: 1 },
    { firstSeq: 2, endSeq: 4, firstRow: 7, lastRow: 7, events: 2 },
    { firstSeq: 4, endSeq: 5, firstRow: null, lastRow: null, events: 0 },
  ]);
});

test('new items that pass as bare lines count as they would one by one', () => {
  const [bare, oneByOne] = [
    tallyOf([], 2),
    tallyOf(
      [2, 3, 4].map((row) => change('added', row)),
      2,
    ),
  ];
  bare.addNewItems({ lines: Buffer.from('A\nB\nC\n'), rowNumbers: [2, 3, 4], identities: ['A', 'B', 'C'] });
  expect([bare.counts(), bare.batches]).toEqual([oneByOne.counts(), oneByOne.batches]);
});

test('numbers are binned by how far they move, and a rise from zero is the largest move', () => {
  const changes = [
    write('stock', '100', '50'),
    write('stock', '100', '103'),
    write('stock', '0', '1'),
    write('stock', null, '1'),
    write('title', '1', '2', { replacesEdit: true }),
  ];
  const { fields, moves, replacedEdits } = tallyOf(changes).details();
  expect(moves).toEqual({ stock: [1, 0, 0, 0, 0, 1, 0, 0, 0, 1] });
  expect([fields, replacedEdits]).toEqual([{ stock: 4, title: 1 }, 1]);
});

test('problems with one cause are one group, shown by the first', () => {
  expect(tallyOf([unknown(4), unknown(9)]).details().problemGroups).toMatchObject([
    { count: 2, first: { row: 4 } },
  ]);
});
