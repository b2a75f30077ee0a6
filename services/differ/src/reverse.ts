import {
  ABSENT,
  ACTIVE,
  plannedFields,
  type Change,
  type ItemEdit,
  type ItemModel,
} from '@feedwright/catalog';

/**
 * Edits an item so as to take back one change, and skips each field that was written since. It gives a change of
 * its own only for an item whose row is gone.
 */
export function reverse(
  model: ItemModel,
  edit: ItemEdit,
  change: Change,
  writtenSince: (field: string) => boolean,
  takeBack: (edit: ItemEdit) => void,
  /** False for a value that its field's present type would not keep. */
  fits = (_field: string, _value: string): boolean => true,
): Change | undefined {
  const { key, kind, notes } = change;
  const { stored } = edit;
  const wasActive = kind === 'deactivated';
  if (change.deleted && !stored.values && !writtenSince(ACTIVE)) {
    for (const [field, value] of Object.entries(change.deleted))
      if (model.indexOf(field) >= 0 && fits(field, value))
        edit.restore(field, model.current(field, value), notes?.[0] ?? null);
    // An override may hold a field empty.
    for (const field of Object.keys(notes?.[0]?.overrides ?? {}))
      if (model.indexOf(field) >= 0 && !(field in change.deleted))
        edit.restore(field, null, notes?.[0] ?? null);
    edit.setAbsent(notes?.[0]?.absent ?? 0);
    return undefined;
  }
  if (!stored.values) {
    const gone = { field: ACTIVE, effect: 'skipped', old: null, new: String(wasActive) } as const;
    return { key, kind: 'unchanged', row: null, version: stored.version, fields: [gone], published: [] };
  }

  if (kind === 'added' || kind === 'reactivated' || kind === 'deactivated') {
    if (writtenSince(ACTIVE)) edit.skip(ACTIVE, String(stored.active), String(wasActive));
    else if (kind === 'added') takeBack(edit);
    else edit.setActive(wasActive);
  }
  if (kind === 'added') return undefined;

  const earlier = notes ? notes[0] : stored.notes;
  for (const { field, effect, override, ...values } of plannedFields(change)) {
    if (model.indexOf(field) < 0 || effect === 'skipped' || (effect === 'kept' && !override)) continue;
    // Before its own write, a reference may have followed a rename, which is taken back too.
    const first = change.fields.find((write) => write.follows && write.field === field) ?? values;
    const [old, written] = [model.current(field, first.old), model.current(field, values.new)];
    // The second test catches a write that no trigger saw.
    const moved = writtenSince(field) || edit.valueOf(field) !== (effect === 'written' ? written : old);
    const restored = [old, earlier?.overrides?.[field]?.supplier ?? null];
    if (moved || restored.some((value) => value !== null && !fits(field, value)))
      edit.skip(field, edit.valueOf(field), old);
    else edit.restore(field, old, earlier);
  }
  if (notes && notes[0]?.absent !== notes[1]?.absent && !writtenSince(ABSENT) && !writtenSince(ACTIVE)) {
    edit.setAbsent(notes[0]?.absent ?? 0);
  }
  return undefined;
}
