import { problem } from '@feedwright/contracts';
import {
  constraintOf,
  quoteName,
  quoteText,
  sqlStateOf,
  type Queryable,
  type Session,
} from '@feedwright/database';
import { RowsRefused } from '../applying/read-back';
import { isRefusal } from '../applying/refused-rows';
import { RowsMoved } from '../applying/rows-moved';
import { writtenFields } from '../change-log/change';
import { readChanges, type Plan, type PlannedBatch } from '../change-log/changesets';
import type { CatalogTable } from '../table/open-table';
import type { Lookup } from '../table/field-column';
import { LookupKeys } from './lookup-keys';

// A lookup table need not have a unique index, and one that it has need not ignore case. So imports take turns.
const TAKE_TURN = `SELECT pg_advisory_xact_lock(hashtextextended('feedwright.lookup ' || $1, 0))`;

interface NewRows {
  field: string;
  lookup: Lookup;
  keys: string[];
}

/** Adds the lookup rows that the plan lists and this batch uses. Another import may have added some since. */
export async function createLookupRows(
  tx: Session,
  table: CatalogTable,
  { db, plan, batch }: { db: Queryable; plan: Plan; batch: PlannedBatch },
): Promise<void> {
  const wanted: NewRows[] = [];
  for (const { field, keys: listed } of plan.details.newLookupRows ?? []) {
    const { lookup } = table.column(field);
    const used = plan.batches.length > 1 ? await writtenValues(db, plan, batch, field) : undefined;
    const keys = listed.filter((key) => used?.has(key) ?? true);
    if (lookup && keys.length > 0) wanted.push({ field, lookup, keys });
  }
  for (const oid of wanted.map(({ lookup }) => lookup.shape.oid).sort()) await tx.run(TAKE_TURN, [oid]);
  for (const rows of wanted) {
    await insertMissing(tx, table, rows);
    await noteKeys(tx, table, rows);
  }
}

async function writtenValues(
  db: Queryable,
  plan: Plan,
  batch: PlannedBatch,
  name: string,
): Promise<Set<string | null>> {
  const values = new Set<string | null>();
  for await (const changes of readChanges(db, plan, batch))
    for (const { field, new: value } of changes.flatMap(writtenFields)) if (field === name) values.add(value);
  return values;
}

async function insertMissing(
  tx: Session,
  { catalog }: CatalogTable,
  { field, lookup, keys }: NewRows,
): Promise<void> {
  const before = await LookupKeys.read(tx, lookup);
  const missing = keys.filter((key) => !before.has(key));
  // The row has come in another spelling, which the plan's items and events must then have.
  if (missing.some((key) => before.matching(key).length > 0)) throw new RowsMoved();
  if (missing.length === 0) return;

  const refused = (why: string): RowsRefused =>
    new RowsRefused([
      problem('table.constraint', `The lookup table ${lookup.shape.name} did not take a new row: ${why}.`, {
        field,
        hint: 'Correct the file and send it again, or add the rows yourself and retry the import.',
      }),
    ]);
  const { match, tenantColumn } = lookup.settings;
  const [ownerColumn, owner] = tenantColumn
    ? [`, ${quoteName(tenantColumn)}`, `, ${quoteText(catalog.tenant)}`]
    : ['', ''];
  try {
    await tx.run(
      `INSERT INTO ${lookup.shape.name} (${quoteName(match)}${ownerColumn}) SELECT unnest($1::text[])${owner}`,
      [missing],
    );
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // PostgreSQL's own message may quote another tenant's row.
    const { name, column } = constraintOf(error);
    const rule = name ?? column;
    throw refused(`PostgreSQL reported SQLSTATE ${sqlStateOf(error)}${rule ? ` (${rule})` : ''}`);
  }
  const after = await LookupKeys.read(tx, lookup);
  const lost = missing.find((key) => !after.has(key));
  if (lost !== undefined) throw refused(`its triggers stored something else than "${lost}"`);
}

/** Otherwise the next look for gaps would find items with keys that it does not know, and compare every row. */
async function noteKeys(
  tx: Session,
  { catalog }: CatalogTable,
  { field, lookup, keys }: NewRows,
): Promise<void> {
  await tx.run(
    `INSERT INTO feedwright.lookup_keys (catalog_id, field, id, key)
     SELECT $1, $2, ${lookup.id}::text, ${lookup.match} FROM ${lookup.from} AND ${lookup.match} = ANY ($3)
     ON CONFLICT DO NOTHING`,
    [catalog.id, field, keys],
  );
}
