import { quoteName, textArray, type Queryable } from '@feedwright/database';
import { foldCaseSql, isCaseInsensitive } from '../table/binding';
import type { ForeignKey } from '../table/foreign-keys';
import type { Scope } from './scopes';

/** The stored children, active or not, of the parents with these identities. */
export async function childrenOf(
  db: Queryable,
  { table, supplier }: Scope,
  parents: string[],
): Promise<[identity: string, parentKey: string][]> {
  const { parent, link } = table.family;
  if (!parent || parents.length === 0) return [];
  const { quoted, read, write } = table.column(table.definition.belongsTo ?? '');
  const caseless = !link && isCaseInsensitive(parent.definition, parent.definition.key[0] ?? '');
  return db.tuples(
    `SELECT ${table.identity}, ${read} FROM ${table.name} t
     WHERE ${table.inScope(supplier)} AND ${caseless ? foldCaseSql(`t.${quoted}`) : `t.${quoted}`} IN (
       SELECT ${write('wanted.identity', supplier)} FROM unnest($1::text[]) AS wanted (identity))`,
    [textArray(parent.possibleIdentities(parents))],
  );
}

/** Those of these items that a row refers to through a foreign key. */
export async function referredItems(
  db: Queryable,
  { table, supplier }: Scope,
  foreignKey: ForeignKey,
  identities: string[],
): Promise<string[]> {
  const listed = (alias: string, names: string[]): string =>
    names.map((name) => `${alias}.${quoteName(name)}`).join(', ');
  const found = await db.tuples<[string]>(
    `SELECT wanted.identity FROM unnest($1::text[]) AS wanted (identity), LATERAL (
       SELECT ${listed('t', foreignKey.targetColumns)} ${table.probe(supplier, 'wanted.identity')}) AS stored
     WHERE (${listed('stored', foreignKey.targetColumns)}) IN (SELECT ${listed('r', foreignKey.columns)} FROM ${foreignKey.table} r)`,
    [textArray(identities)],
  );
  return found.flat();
}
