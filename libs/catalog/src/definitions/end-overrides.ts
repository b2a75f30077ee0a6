import { KEY_SEPARATOR } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { Change } from '../change-log/change';
import { recordChanges } from '../change-log/record-changes';
import { ItemEdit } from '../items/item-edit';
import type { ItemModel, StoredItem } from '../items/item-model';
import { saveItemStates, type ItemState } from '../items/item-states';
import { fetchItems, inBatches } from '../items/look-up';
import type { Scope } from '../items/scopes';
import { lockRevision } from '../outside/drain';
import type { CatalogTable } from '../table/open-table';

const HAS_OVERRIDE = `notes IS NOT NULL AND notes->'overrides' ?| $2`;
const SUPPLIERS = `
  SELECT supplier FROM feedwright.scopes
  WHERE catalog_id = $1 AND EXISTS (SELECT FROM feedwright.item_states WHERE scope_id = scopes.id AND ${HAS_OVERRIDE})
  ORDER BY supplier`;
const OVERRIDDEN = `
  SELECT identity, version + $3 AS version, notes FROM feedwright.item_states WHERE scope_id = $1 AND ${HAS_OVERRIDE} ORDER BY identity`;

/**
 * Ends every override of these fields, and counts the items. It is a write in the change log like any other, so
 * history shows it and an undo does not reach past it. No value changes, so there is no event.
 */
export async function endOverrides(
  tx: Session,
  table: CatalogTable,
  fields: string[],
  actor: string,
): Promise<number> {
  const by = { actor, at: new Date().toISOString(), source: 'definition' } as const;
  let items = 0;
  for (const [supplier] of await tx.tuples<[string]>(SUPPLIERS, [table.catalog.id, fields])) {
    const scope = await lockRevision(tx, table, supplier);
    const states = await tx.rows<ItemState>(OVERRIDDEN, [scope.id, fields, scope.versionOffset]);
    await recordChanges(tx, scope, endInBatches(tx, scope, states, fields, by));
    items += states.length;
  }
  return items;
}

async function* endInBatches(
  tx: Session,
  scope: Scope,
  states: ItemState[],
  fields: string[],
  by: Change['by'],
): AsyncIterable<Change[]> {
  const { model } = scope.table;
  for (const batch of inBatches(states)) {
    const nextItem = await fetchItems(
      tx,
      scope,
      batch.map(({ identity }) => identity),
      fields,
    );
    const changes = batch.flatMap((state) => {
      const stored = nextItem();
      const edit = new ItemEdit(model, stored.values ? stored : withoutRow(model, state));
      for (const field of fields) edit.endOverride(field);
      const change = edit.finish(null);
      return change ? [{ ...change, by }] : [];
    });
    await saveItemStates(tx, scope, changes);
    yield changes;
  }
}

/** A row that was deleted while no trigger saw it has left its notes behind. They would apply again if it returned. */
function withoutRow(
  { definition, fieldNames }: ItemModel,
  { identity, version, notes }: ItemState,
): StoredItem {
  const key = identity.split(KEY_SEPARATOR);
  return {
    values: fieldNames.map((name) => key[definition.key.indexOf(name)] ?? null),
    active: false,
    version,
    notes,
  };
}
