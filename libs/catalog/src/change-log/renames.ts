import type { FieldChange, Value } from '@feedwright/contracts';
import type { ItemModel, StoredItem } from '../items/item-model';
import { writtenFields, type Change, type PublishedKind } from './change';

// A rename is two lines, one for each of its events: the exit from the old key, and the arrival at the new one.
// Every exit comes before any arrival at the same key.

/** What renames do to one stored item: its own, and those of the items that it refers to. */
export interface Shift {
  /** With all its values. */
  stored: StoredItem;
  from: string[];
  /** Its key once its references have followed. */
  via: string[];
  to: string[];
  /** The references that follow, and are no part of the key. */
  follows: FieldChange[];
  /** Its own rename takes back an earlier one. */
  back?: true;
}

export const isSameKey = (one: readonly string[], other: readonly string[]): boolean =>
  one.every((part, place) => part === other[place]);

export const changesKey = ({ from, to }: Pick<Shift, 'from' | 'to'>): boolean => !isSameKey(from, to);

export function shiftOf(model: ItemModel, stored: StoredItem): Shift {
  const key = model.keyOf(stored.values ?? []);
  return { stored, from: key, via: key, to: key, follows: [], back: undefined };
}

/** The item as the renames alone leave it. Any other change is worked out from this. */
export function shifted(model: ItemModel, { stored, to, follows }: Shift): StoredItem {
  const values = afterWrites(model, stored.values ?? [], follows);
  model.keyIndexes.forEach((index, part) => (values[index] = to[part] ?? null));
  return { ...stored, values };
}

function afterWrites(model: ItemModel, before: readonly Value[], fields: FieldChange[]): Value[] {
  const values = [...before];
  for (const { field, new: value } of writtenFields({ fields })) values[model.indexOf(field)] = value;
  return values;
}

const publishedOf = (model: ItemModel, values: readonly Value[]): Value[] =>
  model.publishedIndexes.map((index) => values[index] ?? null);

export const exitOf = (model: ItemModel, { stored, from, to }: Shift): Change => ({
  key: from,
  kind: 'deactivated',
  row: null,
  version: stored.version + 1,
  fields: [],
  published: publishedOf(model, stored.values ?? []),
  notes: [stored.notes, null],
  renamedTo: to,
});

/**
 * The line of a shift, together with whatever else happens to the `shifted` item. `versionOfKey` is the last one that its
 * new key has had, or gets from an exit in the same plan. The versions of both keys go on rising.
 */
export function arrivalOf(model: ItemModel, shift: Shift, versionOfKey: number, edit?: Change): Change {
  const { stored, from, via, to, follows, back } = shift;
  const { kind, row = null, fields = [], notes, aside } = edit ?? {};
  const after = afterWrites(model, shifted(model, shift).values ?? [], fields);
  const line: Change = {
    key: to,
    kind: kind === 'deactivated' || kind === 'reactivated' ? kind : 'changed',
    row,
    version: stored.version + 1,
    fields: [...follows, ...fields],
    published: publishedOf(model, after),
    notes,
    aside,
    renamed: undefined,
  };
  if (!changesKey(shift)) return line;
  return {
    ...line,
    version: Math.max(line.version, versionOfKey) + 1,
    notes: notes ?? [stored.notes, stored.notes],
    renamed: {
      from,
      via: isSameKey(from, via) ? undefined : via,
      back,
      wasActive: stored.active,
      values: model.besideKey(after),
    },
  };
}

/** For an arrival: the key from which the item is renamed itself. Nothing if it only follows another item. */
export function renamedItselfFrom({ key, renamed }: Change): string[] | undefined {
  const from = renamed?.via ?? renamed?.from;
  return from && !isSameKey(from, key) ? from : undefined;
}

/** To a subscriber a new key is a new item, unless it is off sale. */
export function eventKindOf({ kind, renamed }: Change & { kind: PublishedKind }): PublishedKind {
  if (!renamed) return kind;
  return kind === 'reactivated' || (kind === 'changed' && renamed.wasActive) ? 'added' : 'deactivated';
}
