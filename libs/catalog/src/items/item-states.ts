import { textArray, type Queryable } from '@feedwright/database';
import { altersItem, type Change } from '../change-log/change';
import type { Notes, StoredItem } from './item-model';
import type { RowImage } from '../outside/net-writes';
import type { Scope } from './scopes';

const SAVE_VERSIONS = `
  INSERT INTO feedwright.item_states (scope_id, identity, version)
  SELECT $1, identity, version FROM unnest($2::text[], $3::integer[]) AS states (identity, version)
  ON CONFLICT (scope_id, identity) DO UPDATE SET version = excluded.version`;
const SAVE_WITH_NOTES = `
  INSERT INTO feedwright.item_states (scope_id, identity, version, notes)
  SELECT $1, identity, version, notes FROM unnest($2::text[], $3::integer[], $4::jsonb[]) AS states (identity, version, notes)
  ON CONFLICT (scope_id, identity) DO UPDATE SET version = excluded.version, notes = excluded.notes`;
// Probed one by one: statistics that know of no notes would have them all read for each list.
const NOTED = `ctid = ANY (ARRAY(
  SELECT s.ctid FROM unnest($2::text[]) AS wanted (identity), LATERAL (
    SELECT ctid FROM feedwright.item_states WHERE scope_id = $1 AND identity = wanted.identity AND notes IS NOT NULL LIMIT 1) AS s))`;
// Without an offset, only an item with notes has a row at version 1, so the others need no check for a conflict.
const SAVE_FIRST_CHANGES = `
  WITH noted AS (UPDATE feedwright.item_states SET version = 2 WHERE ${NOTED} RETURNING identity)
  INSERT INTO feedwright.item_states (scope_id, identity, version)
  SELECT $1, identity, 2 FROM unnest($2::text[]) AS identity WHERE identity NOT IN (SELECT identity FROM noted)`;
const FORGET = `DELETE FROM feedwright.item_states WHERE ${NOTED}`;

/** Stores the versions and notes that changes lead to. No item may occur twice. */
export async function saveItemStates(
  tx: Queryable,
  { id, table, versionOffset }: Scope,
  changes: readonly Change[],
): Promise<void> {
  const [first, later, noted, plain]: [Change[], Change[], Change[], Change[]] = [[], [], [], []];
  for (const change of changes) {
    const { version, notes } = change;
    if (versionOffset > 0) {
      if (altersItem(change)) (notes ? noted : later).push(change);
    } else if (notes) (version > 1 || notes[1] ? noted : plain).push(change);
    else if (version > 1 && altersItem(change)) (version === 2 ? first : later).push(change);
  }
  const save = (sql: string, some: Change[], ...more: unknown[]): Promise<number> | false =>
    some.length > 0 &&
    tx.run(sql, [id, textArray(some.map(({ key }) => table.model.identityOf(key))), ...more]);
  const versions = (some: Change[]): string =>
    `{${some.map(({ version }) => version - versionOffset).join()}}`;
  await Promise.all([
    save(SAVE_FIRST_CHANGES, first),
    save(SAVE_VERSIONS, later, versions(later)),
    save(
      SAVE_WITH_NOTES,
      noted,
      versions(noted),
      noted.map(({ notes }) => notes?.[1]),
    ),
    save(FORGET, plain),
  ]);
}

const SAVE_FORMER_IDENTITIES = `
  INSERT INTO feedwright.item_states (scope_id, identity, version, former_identity)
  SELECT $1, * FROM unnest($2::text[], $3::integer[], $4::text[])
  ON CONFLICT (scope_id, identity) DO UPDATE SET former_identity = excluded.former_identity`;

/** Notes where each renamed item came from. Call it after `saveItemStates`. */
export async function saveFormerKeys(
  tx: Queryable,
  { id, versionOffset, table: { model } }: Scope,
  changes: readonly Change[],
): Promise<void> {
  const renames = changes.filter(({ renamed, renamedTo }) => renamed ?? renamedTo);
  const last = new Map(renames.map((change) => [model.identityOf(change.key), change]));
  if (last.size === 0) return;
  const formerOf = ({ renamed }: Change): string | null =>
    renamed ? (renamed.back ? '' : model.identityOf(renamed.via ?? renamed.from)) : null;
  await tx.run(SAVE_FORMER_IDENTITIES, [
    id,
    textArray([...last.keys()]),
    Array.from(last.values(), ({ version }) => version - versionOffset),
    textArray(Array.from(last.values(), formerOf)),
  ]);
}

/** For lines among which one item may give up a key, and another take it. */
export async function saveStatesWithRenames(
  tx: Queryable,
  scope: Scope,
  changes: readonly Change[],
): Promise<void> {
  const leaves = ({ renamedTo, deleted }: Change): boolean => (renamedTo ?? deleted) !== undefined;
  await Promise.all([
    saveItemStates(tx, scope, changes.filter(leaves)),
    saveItemStates(
      tx,
      scope,
      changes.filter((change) => !leaves(change)),
    ),
    saveFormerKeys(tx, scope, changes),
  ]);
}

export interface ItemState {
  identity: string;
  version: number;
  notes: Notes | null;
  /** The identity from which it was last renamed. Empty if that was by an undo. */
  former?: string | null;
}

const STATES = `
  SELECT s.* FROM unnest($2::text[]) AS wanted (identity), LATERAL (
    SELECT identity, version + $3 AS version, notes, former_identity AS former FROM feedwright.item_states WHERE scope_id = $1 AND identity = wanted.identity LIMIT 1) AS s`;

export async function readItemStates(
  db: Queryable,
  scope: Scope,
  identities: string[],
): Promise<Map<string, ItemState>> {
  return new Map(
    (await db.rows<ItemState>(STATES, [scope.id, identities, scope.versionOffset])).map((state) => [
      state.identity,
      state,
    ]),
  );
}

/** An item from its row and its state, each if it has one. */
export const storedItemOf = (
  { table, versionOffset }: Scope,
  row: RowImage | null,
  state: ItemState | undefined,
): StoredItem =>
  table.model.stored(
    row?.values ?? null,
    row?.active ?? false,
    state?.version ?? (row ? 1 + versionOffset : 0),
    state?.notes ?? null,
  );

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
