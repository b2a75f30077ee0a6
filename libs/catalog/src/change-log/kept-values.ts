import { Refusal, type Value } from '@feedwright/contracts';
import type { Database, Queryable, Session } from '@feedwright/database';
import { loadCatalog } from '../definitions/registry';
import { NO_ITEM, type StoredItem } from '../items/item-model';
import { lookUpItems } from '../items/look-up';
import { readScope, type Scope } from '../items/scopes';
import { openTable } from '../table/open-table';
import { inSnapshot } from '../table/snapshot';
import { onlyKeeps, writtenFields, type Change } from './change';
import { KEEPS_TAG, replaceChunk } from './chunk-draft';
import { CHANGESET_COLUMNS, decodeChunk, readChunks, type Changeset } from './changesets';
import { itemHistory } from './history';

const SCOPE_NAMES = `
  SELECT tenant, name AS catalog, supplier FROM feedwright.scopes JOIN feedwright.catalogs ON catalogs.id = catalog_id
  WHERE scopes.id = $1`;
const HISTORY_ENTRIES_AT_ONCE = 20;

/** A line that `onlyKeeps` is stored without its values. This puts them back, as they were at the line's version. */
export async function fillKeptValues(database: Database, plan: Changeset, all: Change[]): Promise<void> {
  const changes = all.filter(onlyKeeps);
  if (changes.length === 0) return;
  const names = await database.one<Record<'tenant' | 'catalog' | 'supplier', string>>(SCOPE_NAMES, [
    plan.scopeId,
  ]);
  async function fill(tx: Session): Promise<void> {
    const table = await openTable(tx, await loadCatalog(tx, names.tenant, names.catalog));
    const scope = await readScope(tx, table, names.supplier);
    const identities = changes.map(({ key }) => table.model.identityOf(key));
    const items = await lookUpItems(tx, scope, identities, plan.layout.fields);
    for (const [place, change] of changes.entries()) {
      const values = await valuesAt(tx, scope, change, items[place] ?? NO_ITEM);
      for (const kept of change.fields) kept.old ??= values.get(kept.field) ?? null;
    }
  }
  // The rest of a preview needs no table, so one that no longer fits its definition must not hide it.
  await inSnapshot(database, names, fill).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

/** The stored item, less every write since that version. */
async function valuesAt(
  db: Queryable,
  { table, supplier }: Scope,
  { key, version }: Change,
  stored: StoredItem,
): Promise<Map<string, Value>> {
  const values = new Map(
    table.model.fieldNames.map((field, index) => [field, stored.values?.[index] ?? null]),
  );
  let before: string | undefined;
  while (stored.version > version) {
    const page = await itemHistory(db, table.catalog, {
      supplier,
      key,
      before,
      limit: HISTORY_ENTRIES_AT_ONCE,
    });
    const later = page.items.filter((entry) => entry.version > version);
    for (const { field, old } of later.flatMap(writtenFields)) values.set(field, old);
    if (!page.next || later.length < page.items.length) break;
    before = page.next;
  }
  return values;
}

// The next file of a feed learns from the last one's lines which items differ from their records.
const WITH_OLD_KEEPS = `
  SELECT ${CHANGESET_COLUMNS} FROM feedwright.changesets c
  WHERE id IN (SELECT changeset_id FROM feedwright.change_chunks WHERE '${KEEPS_TAG}' = ANY (tags)) AND created_at < $1
    AND EXISTS (SELECT FROM feedwright.change_runs WHERE changeset_id = c.id AND end_seq = c.size)
    AND NOT EXISTS (SELECT FROM feedwright.applied_files WHERE import_id = c.import_id AND accepted IS NOT NULL)`;
const DELETE_CHUNK = 'DELETE FROM feedwright.change_chunks WHERE changeset_id = $1 AND first_seq = $2';

/** Deletes the lines that only keep values from old applied plans. They are part of a preview, and not of history. */
export async function deleteOldKeeps(db: Queryable, olderThan: Date, signal: AbortSignal): Promise<void> {
  for (const plan of await db.rows<Changeset>(WITH_OLD_KEEPS, [olderThan])) {
    // It holds the place of a line, so that the others keep their numbers.
    const key = plan.layout.key.map(() => '');
    const blank: Change = { key, kind: 'unchanged', row: null, version: 0, fields: [], published: [] };
    for await (const chunks of readChunks(db, plan, { anyTag: [KEEPS_TAG] })) {
      signal.throwIfAborted();
      for (const chunk of chunks) {
        const changes = decodeChunk(chunk, plan.layout).map((change) => (onlyKeeps(change) ? blank : change));
        if (changes.every((change) => change === blank))
          await db.run(DELETE_CHUNK, [plan.id, chunk.firstSeq]);
        else await replaceChunk(db, plan, chunk.firstSeq, changes);
      }
    }
  }
}
