import type { Change } from '../change-log/change';
import { ItemEdit } from '../items/item-edit';
import { storedItemOf, type ItemState } from '../items/item-states';
import type { Scope } from '../items/scopes';
import type { NetWrite } from './net-writes';

/** What a write from plain SQL means for an item. A row that is inserted as inactive is two changes. */
export function changesOfWrite(scope: Scope, write: NetWrite, state: ItemState | undefined): Change[] {
  const { before, after, byPerson, by } = write;
  const { model } = scope.table;
  const stored = storedItemOf(scope, before, state);

  if (!after) {
    if (!before) return [];
    // The row is gone, and its notes with it. Its version goes on if the item ever returns.
    const removal = new ItemEdit(model, { ...stored, active: true, notes: null });
    removal.setActive(false);
    const change = removal.finish(null);
    return change ? [{ by, ...change, notes: stored.notes ? [stored.notes, null] : undefined }] : [];
  }

  const edit = new ItemEdit(model, stored, model.keyOf(after.values));
  for (const [index, field] of model.fieldNames.entries()) {
    const value = after.values[index] ?? null;
    if (value === edit.valueOf(field)) continue;
    if (byPerson && !model.keyIndexes.includes(index)) edit.edit(field, value);
    else edit.write(field, value);
  }
  if (before && model.hasActiveColumn) edit.setActive(after.active);
  const change = edit.finish(null);
  if (!change) return [];
  if (before || after.active) return [{ by, ...change }];
  return [
    { by, ...change },
    { by, ...change, kind: 'deactivated', version: change.version + 1, fields: [], notes: undefined },
  ];
}
