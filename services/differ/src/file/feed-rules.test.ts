import { ItemModel, NO_ITEM, type Notes } from '@feedwright/catalog';
import { catalogSchema, feedSchema } from '@feedwright/contracts';
import { FeedRules } from './feed-rules';

const model = new ItemModel(
  catalogSchema.parse({
    key: ['sku'],
    fields: {
      sku: { type: 'text' },
      title: { type: 'text', required: true, owner: 'shared' },
      stock: { type: 'integer' },
    },
  }),
  true,
);
const feed = (settings = {}, fields = model.fieldNames) =>
  new FeedRules(model, feedSchema.parse({ catalog: 'products', mode: 'snapshot', ...settings }), fields);
const cable = (notes: Notes | null = null, active = true) =>
  model.stored(['A', 'Cable', '5'], active, 1, notes);
const written = (field: string, old: string | null, value: string | null) => ({
  field,
  effect: 'written',
  old,
  new: value,
});

describe('a record in the file', () => {
  test('that agrees with its item is no change', () => {
    expect(feed().present(['A', 'Cable', '5'], cable(), 2)).toBeUndefined();
  });

  test('writes only the fields that differ', () => {
    expect(feed().present(['A', 'Cable', '7'], cable(), 2)).toMatchObject({
      kind: 'changed',
      row: 2,
      version: 2,
      fields: [written('stock', '5', '7')],
    });
  });

  test('erases nothing with an empty cell, unless the column says so', () => {
    expect(feed().present(['A', 'Cable', null], cable(), 2)).toMatchObject({
      kind: 'unchanged',
      fields: [{ field: 'stock', effect: 'kept' }],
    });
    const clearing = feed({ columns: { stock: { onEmpty: 'clear' } } });
    expect(clearing.present(['A', 'Cable', null], cable(), 2)?.fields).toEqual([written('stock', '5', null)]);
  });

  test('goes behind an override, not over it', () => {
    const overridden = cable({ overrides: { title: { supplier: 'Cord', original: 'Cord' } } });
    expect(feed().present(['A', 'Wire', '5'], overridden, 2)).toMatchObject({
      kind: 'unchanged',
      fields: [{ field: 'title', effect: 'shadowed', old: 'Cable', new: 'Wire' }],
      notes: [overridden.notes, { overrides: { title: { supplier: 'Wire', original: 'Cord' } } }],
    });
  });

  test('puts its item back on sale only if the file is a snapshot', () => {
    expect(feed().present(['A', 'Cable', '5'], cable(null, false), 2)?.kind).toBe('reactivated');
    expect(feed({ mode: 'partial' }).present(['A', 'Cable', '5'], cable(null, false), 2)).toBeUndefined();
  });

  test('adds an item only if it has every required value', () => {
    expect(feed().present(['B', 'Lamp', null], NO_ITEM, 3)).toMatchObject({
      kind: 'added',
      key: ['B'],
      version: 1,
    });
    expect(feed().present(['B', null, '1'], NO_ITEM, 3)).toMatchObject({
      kind: 'rejected',
      problem: { code: 'item.incomplete', field: 'title', row: 3 },
    });
  });

  test('adds nothing through a feed that only updates', () => {
    expect(feed({ operation: 'update' }).present(['B', 'Lamp', '1'], NO_ITEM, 3)?.problem?.code).toBe(
      'item.unknown',
    );
  });

  test('may repeat an item through a feed that only inserts, but not change it', () => {
    const inserting = feed({ operation: 'insert' });
    expect(inserting.present(['A', 'Cable', null], cable(), 2)?.kind).toBe('unchanged');
    expect(inserting.present(['A', 'Cable', '7'], cable(), 2)?.problem?.code).toBe('item.exists');
  });

  test('needs no check as a new item only if the feed always fills the required fields, and may add', () => {
    expect(feed().addsAnyRecord).toBe(true);
    expect(feed({}, ['sku', 'stock']).addsAnyRecord).toBe(false);
    expect(feed({ columns: { title: { onEmpty: 'keep' } } }).addsAnyRecord).toBe(false);
    expect(feed({ operation: 'update' }).addsAnyRecord).toBe(false);
  });
});

describe('an item that a snapshot lacks', () => {
  const patient = feed({ missing: { afterFiles: 2, set: { stock: '0' } } });

  test('stays on sale while the feed waits for it', () => {
    expect(patient.absent(cable(), false)).toMatchObject({
      kind: 'missing',
      fields: [],
      notes: [null, { absent: 1 }],
    });
  });

  test('then goes off sale, with the values for missing items', () => {
    expect(patient.absent(cable({ absent: 1 }), false)).toMatchObject({
      kind: 'deactivated',
      fields: [written('stock', '5', '0')],
      notes: [{ absent: 1 }, null],
    });
  });

  test('is not missing if its row was only rejected, and its count starts again', () => {
    expect(patient.absent(cable({ absent: 1 }), true)).toMatchObject({
      kind: 'unchanged',
      notes: [{ absent: 1 }, null],
    });
  });

  test('cannot be given a value that does not fit its field', () => {
    expect(() => feed({ missing: { set: { stock: 'none' } } })).toThrow('missing.set.stock');
  });
});
