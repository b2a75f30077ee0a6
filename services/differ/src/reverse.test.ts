import {
  ACTIVE,
  ItemEdit,
  ItemModel,
  NO_ITEM,
  type Change,
  type Notes,
  type StoredItem,
} from '@feedwright/catalog';
import { catalogSchema } from '@feedwright/contracts';
import { reverse } from './reverse';

const model = new ItemModel(
  catalogSchema.parse({
    key: ['sku'],
    fields: {
      sku: { type: 'text' },
      title: { type: 'text', owner: 'shared' },
      price: { type: 'decimal', scale: 2 },
    },
  }),
  true,
);
const item = (title: string, price: string, { active = true, notes = null as Notes | null } = {}) =>
  model.stored(['A', title, price], active, 2, notes);
const written = (field: string, old: string, value: string) =>
  ({ field, effect: 'written', old, new: value }) as const;
const change = (kind: Change['kind'], fields: Change['fields'] = [], notes?: Change['notes']): Change => ({
  key: ['A'],
  kind,
  row: 2,
  version: 2,
  fields,
  published: [],
  notes,
});

function undo(done: Change, now: StoredItem, writtenSince: string[] = []) {
  const edit = new ItemEdit(model, now, done.key);
  return (
    reverse(
      model,
      edit,
      done,
      (field) => writtenSince.includes(field),
      () => edit.setActive(false),
    ) ?? edit.finish(null)
  );
}

const repriced = change('changed', [written('title', 'Cable', 'Cord'), written('price', '1.00', '2.00')]);

test('written values go back, in a new version', () => {
  expect(undo(repriced, item('Cord', '2.00'))).toMatchObject({
    kind: 'changed',
    version: 3,
    fields: [written('title', 'Cord', 'Cable'), written('price', '2.00', '1.00')],
  });
});

test.each([
  ['was written since, even to the same value', '2.00', ['price']],
  ['holds another value, though no write was seen', '3.00', []],
])('a field that %s stays, and the others go back', (_, price, writtenSince) => {
  expect(undo(repriced, item('Cord', price), writtenSince)?.fields).toEqual([
    written('title', 'Cord', 'Cable'),
    { field: 'price', effect: 'skipped', old: price, new: '1.00' },
  ]);
});

test('a scale that has grown since is no other value, and a removed field is passed over', () => {
  const done = change('changed', [written('price', '1.5', '2.5'), written('colour', 'red', 'blue')]);
  expect(undo(done, item('Cord', '2.50'))?.fields).toEqual([written('price', '2.50', '1.50')]);
});

test.each([
  ['added', true, 'deactivated'],
  ['reactivated', true, 'deactivated'],
  ['deactivated', false, 'reactivated'],
] as const)('an item that was %s changes sides, unless someone has decided since', (kind, active, undone) => {
  const now = item('Cord', '2.00', { active });
  expect(undo(change(kind), now)).toMatchObject({ kind: undone, fields: [] });
  expect(undo(change(kind), now, [ACTIVE])).toMatchObject({
    kind: 'unchanged',
    fields: [{ field: ACTIVE, effect: 'skipped' }],
  });
});

test('a deleted row is not brought back', () => {
  expect(undo(repriced, NO_ITEM)).toMatchObject({
    kind: 'unchanged',
    fields: [{ field: ACTIVE, effect: 'skipped' }],
  });
});

test("a supplier's value behind an override goes back, and the person's stays", () => {
  const behind = (supplier: string) => ({ overrides: { title: { supplier, original: 'Cable' } } });
  const done = change(
    'unchanged',
    [{ field: 'title', effect: 'shadowed', old: 'Ours', new: 'Cord' }],
    [behind('Cable'), behind('Cord')],
  );
  expect(undo(done, item('Ours', '2.00', { notes: behind('Cord') }))).toMatchObject({
    kind: 'unchanged',
    notes: [behind('Cord'), behind('Cable')],
  });
});

test('an undone snapshot no longer counts against the item that it lacked', () => {
  const done = change('missing', [], [{ absent: 1 }, { absent: 2 }]);
  expect(undo(done, item('Cord', '2.00', { notes: { absent: 2 } }))?.notes).toEqual([
    { absent: 2 },
    { absent: 1 },
  ]);
});
