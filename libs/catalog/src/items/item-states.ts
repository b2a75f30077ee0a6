import type { Queryable } from '@feedwright/database';
import { altersItem, type Change } from '../change-log/change';
import type { Notes } from './item-model';
import type { Scope } from './scopes';

const SAVE_VERSIONS = `
  INSERT INTO feedwright.item_states (scope_id, identity, version)
  SELECT $1, identity, version FROM unnest($2::text[], $3::integer[]) AS states (identity, version)
  ON CONFLICT (scope_id, identity) DO UPDATE SET version = excluded.version`;
const SAVE_WITH_NOTES = `
  INSERT INTO feedwright.item_states (scope_id, identity, version, notes)
  SELECT $1, identity, version, notes FROM unnest($2::text[], $3::integer[], $4::jsonb[]) AS states (identity, version, notes)
  ON CONFLICT (scope_id, identity) DO UPDATE SET version = excluded.version, notes = excluded.notes`;

/** Stores the versions and notes that changes lead to. No item may occur twice. */
export async function saveItemStates(
  tx: Queryable,
  { id, table }: Scope,
  changes: readonly Change[],
): Promise<void> {
  const columns = (some: Change[]): unknown[] => [
    id,
    some.map(({ key }) => table.model.identityOf(key)),
    `{${some.map(({ version }) => version).join()}}`,
  ];
  const versioned = changes.filter((change) => !change.notes && change.version > 1 && altersItem(change));
  const noted = changes.filter(({ notes }) => notes);
  await Promise.all([
    versioned.length > 0 && tx.run(SAVE_VERSIONS, columns(versioned)),
    noted.length > 0 && tx.run(SAVE_WITH_NOTES, [...columns(noted), noted.map(({ notes }) => notes?.[1])]),
  ]);
}

export interface ItemState {
  identity: string;
  version: number;
  notes: Notes | null;
}

const STATES = `
  SELECT s.* FROM unnest($2::text[]) AS wanted (identity), LATERAL (
    SELECT identity, version, notes FROM feedwright.item_states WHERE scope_id = $1 AND identity = wanted.identity LIMIT 1) AS s`;

export async function readItemStates(
  db: Queryable,
  scope: Scope,
  identities: string[],
): Promise<Map<string, ItemState>> {
  return new Map(
    (await db.rows<ItemState>(STATES, [scope.id, identities])).map((state) => [state.identity, state]),
  );
}

const WITH_NOTES = `
  SELECT identity FROM feedwright.item_states WHERE scope_id = $1 AND notes IS NOT NULL AND ($2::text IS NULL OR notes ? $2)
  ORDER BY identity`;

export async function identitiesWithNotes(
  db: Queryable,
  scope: Scope,
  kind?: keyof Notes,
): Promise<string[]> {
  return (await db.tuples<[string]>(WITH_NOTES, [scope.id, kind])).map(([identity]) => identity);
}
