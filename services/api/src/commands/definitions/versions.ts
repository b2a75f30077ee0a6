import type { Caller } from '@feedwright/access';
import {
  Refusal,
  type Actor,
  type BasedOn,
  type DefinitionKind,
  type Placeholder,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

export interface Named {
  kind: DefinitionKind;
  name: string;
}

export interface StoredVersion {
  version: number;
  at: Date;
  actor: Actor;
  /** Null for a removal. */
  definition: Record<string, unknown> | null;
  renamedFrom: string | null;
  byHand: boolean;
  placeholders: Placeholder[];
}

const OF_ONE = '(tenant, kind, name) = ($1, $2, $3)';
const LIST = `
  SELECT version, at, actor, definition, renamed_from AS "renamedFrom", by_hand AS "byHand", placeholders
  FROM feedwright.definition_versions WHERE ${OF_ONE} AND ($4::int IS NULL OR version < $4)
  ORDER BY version DESC LIMIT $5`;

/** Newest first. */
export const readVersions = (
  db: Queryable,
  tenant: string,
  { kind, name }: Named,
  { before, limit }: { before?: number; limit?: number } = {},
): Promise<StoredVersion[]> => db.rows(LIST, [tenant, kind, name, before, limit]);

export const lastVersion = async (
  db: Queryable,
  tenant: string,
  of: Named,
): Promise<StoredVersion | undefined> => (await readVersions(db, tenant, of, { limit: 1 }))[0];

// The same version is recorded again when the files catch up with it, or one of its values moves into a variable.
const RECORD = `
  INSERT INTO feedwright.definition_versions AS v
    (tenant, kind, name, version, definition, actor, renamed_from, by_hand, placeholders)
  VALUES ($1, $2, $3, coalesce($4, feedwright.next_version($1, $2, $3)), $5, $6, $7, $8, $9)
  ON CONFLICT (tenant, kind, name, version) DO UPDATE SET by_hand = v.by_hand AND $8, placeholders = $9
  RETURNING version`;

export interface NewVersion extends Named {
  /** Both are left out for a removal. */
  version?: number;
  definition?: object;
  renamedFrom?: string;
  byHand?: boolean;
  placeholders?: Placeholder[];
}

export async function recordVersion(
  tx: Queryable,
  { tenant, actor }: Caller,
  { kind, name, version, definition, renamedFrom, byHand = false, placeholders = [] }: NewVersion,
): Promise<number> {
  const values = [
    version,
    JSON.stringify(definition),
    actor,
    renamedFrom,
    byHand,
    JSON.stringify(placeholders),
  ];
  return (await tx.one<{ version: number }>(RECORD, [tenant, kind, name, ...values])).version;
}

const MOVE = `UPDATE feedwright.definition_versions SET name = $4 WHERE ${OF_ONE}`;

export async function moveVersions(
  tx: Queryable,
  tenant: string,
  { kind, name }: Named,
  to: string,
): Promise<void> {
  await tx.run(MOVE, [tenant, kind, name, to]);
}

export async function refuseIfMoved(db: Queryable, tenant: string, basedOn: BasedOn): Promise<void> {
  for (const kind of ['catalog', 'feed', 'subscriber'] as const) {
    for (const [name, expected] of Object.entries(basedOn[`${kind}s`] ?? {})) {
      const last = await lastVersion(db, tenant, { kind, name });
      if (expected === (last?.definition ? last.version : 0)) continue;
      throw new Refusal(
        'definition.moved',
        `${movedWords({ kind, name }, expected, last)} Nothing was saved.`,
      );
    }
  }
}

function movedWords({ kind, name }: Named, expected: number, last: StoredVersion | undefined): string {
  if (!last?.definition) return `The ${kind} ${name} has been removed or renamed.`;
  if (expected === 0) return `There is already a ${kind} named ${name}. Choose another name.`;
  return `The ${kind} ${name} is at version ${last.version}, saved by ${last.actor.name}, but this change is based on version ${expected}. Load it again.`;
}
