import { ACTIVE, isPublished, type Change, type ItemEdit, type Wish } from '@feedwright/catalog';
import type { ChangeKind, FieldChange } from '@feedwright/contracts';

const ON_SALE: Partial<Record<ChangeKind, [old: string | null, wanted: string]>> = {
  added: [null, 'true'],
  reactivated: ['false', 'true'],
  deactivated: ['true', 'false'],
  missing: ['true', 'false'],
};

/** A change's fields, with `ACTIVE` among them if the item comes or goes. */
export function fieldsWanted({ kind, fields }: Change): FieldChange[] {
  const [old, wanted] = ON_SALE[kind] ?? [];
  if (wanted === undefined) return fields;
  return [...fields, { field: ACTIVE, effect: 'written', old: old ?? null, new: wanted }];
}

/** Those of the wish's fields for which the change has the same value again. An override makes a value harmless. */
export const repeatedFields = (wish: Wish, change: Change): string[] =>
  fieldsWanted(change).flatMap(({ field, effect, new: wanted }) =>
    (effect === 'written' || effect === 'kept') &&
    wish.fields.some((known) => known.field === field && known.new === wanted)
      ? field
      : [],
  );

/** The line that leaves a change's item as it is, and lists what the change wanted. */
export function leftAsItIs(change: Change, aside: NonNullable<Change['aside']>): Change {
  const { key, row, version, notes } = change;
  const { absent, ...others } = notes?.[0] ?? {};
  return {
    key,
    row,
    kind: 'unchanged',
    version: isPublished(change) ? version - 1 : version,
    fields: fieldsWanted(change).map(({ field, effect, old, new: wanted, newer }) => ({
      field,
      effect: effect === 'kept' ? effect : 'skipped',
      old,
      new: wanted,
      newer,
    })),
    published: [],
    // It is in the file, so its count of absences starts again.
    notes:
      notes && absent && row !== null
        ? [notes[0], Object.keys(others).length > 0 ? others : null]
        : undefined,
    aside,
  };
}

/** Edits an item as a file wanted to, but for the fields that it `skips`. */
export function grant(
  edit: ItemEdit,
  { kind, deleted, fields }: Wish | Change,
  skips: (wanted: FieldChange) => boolean,
): void {
  for (const wanted of fields) {
    const { field, effect, new: value } = wanted;
    if (field === ACTIVE) continue;
    if (effect === 'kept') edit.keep(field);
    else if (skips(wanted)) edit.skip(field, edit.valueOf(field), value);
    else edit.supply(field, value);
  }
  const onSale = ON_SALE[kind]?.[1];
  if (onSale === undefined) return;
  if (kind === 'missing') return void edit.markMissing();
  edit.setAbsent(0);
  if (deleted) edit.delete();
  else edit.setActive(onSale === 'true');
}
