import {
  childrenOf,
  identitiesWithNotes,
  inBatches,
  lookUpItems,
  readScope,
  type CatalogTable,
  type Scope,
  type StoredItem,
} from '@feedwright/catalog';
import type { Session } from '@feedwright/database';

// The children of a product that a supplier drops stay active, but they are no longer on offer.

/** The parent first. */
export const ancestorsOf = ({ family: { parent } }: CatalogTable): CatalogTable[] =>
  parent ? [parent, ...ancestorsOf(parent)] : [];

/** The items that belong, at any depth, to one that is off sale. It reads all of those. */
export async function underInactiveItems(tx: Session, scope: Scope): Promise<string[]> {
  const { parent } = scope.table.family;
  if (!parent) return [];
  const parents = await readScope(tx, parent, scope.supplier);
  const sql = `SELECT ${parent.identity} FROM ${parent.name} t WHERE ${parent.inScope(scope.supplier)} AND NOT (${parent.active})`;
  const inactive = parent.activeColumn
    ? (await tx.tuples<[string]>(sql)).flat()
    : await identitiesWithNotes(tx, parents, 'inactive');
  const above = [...inactive, ...(await underInactiveItems(tx, parents))];
  return (await childrenOf(tx, scope, above)).map(([identity]) => identity);
}

/** Those of these items that are active, as are all their ancestors. */
export async function lookUpOnSale(
  tx: Session,
  scope: Scope,
  identities: string[],
  fields: string[],
): Promise<NonNullable<StoredItem['values']>[]> {
  const { model, definition, family } = scope.table;
  const { belongsTo } = definition;
  const needed = [...new Set([...definition.key, ...fields, ...(belongsTo ? [belongsTo] : [])])];
  const active: NonNullable<StoredItem['values']>[] = [];
  for (const some of inBatches(identities))
    for (const item of await lookUpItems(tx, scope, some, needed))
      if (item.values && item.active) active.push(item.values);
  if (!family.parent || active.length === 0) return active;

  const above = family.parent.model;
  const parents = active.map((values) => above.identityOf([values[model.indexOf(belongsTo ?? '')] ?? null]));
  const found = await lookUpOnSale(
    tx,
    await readScope(tx, family.parent, scope.supplier),
    [...new Set(parents)],
    [],
  );
  const onSale = new Set(found.map((values) => above.identityOf(above.keyOf(values))));
  return active.filter((_, at) => onSale.has(parents[at] ?? ''));
}

/** The items of a scope that belong, at any depth, to these items of an ancestor. */
export async function descendantsOf(
  tx: Session,
  scope: Scope,
  ancestor: CatalogTable,
  identities: string[],
): Promise<string[]> {
  const { parent } = scope.table.family;
  if (scope.table === ancestor || !parent) return identities;
  const parents = await descendantsOf(tx, await readScope(tx, parent, scope.supplier), ancestor, identities);
  return (await childrenOf(tx, scope, parents)).map(([identity]) => identity);
}
