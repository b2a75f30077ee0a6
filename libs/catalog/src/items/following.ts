import type { CatalogDefinition, FieldChange } from '@feedwright/contracts';
import { textArray, type Session } from '@feedwright/database';
import { shiftOf, type Shift } from '../change-log/renames';
import { foldCaseSql, isCaseInsensitive } from '../table/binding';
import type { ItemModel } from './item-model';
import { inBatches, lookUpItems } from './look-up';
import type { Scope } from './scopes';

/** One catalog's renames, as the items that refer to it see them. */
export interface NewKeys {
  catalog: string;
  model: ItemModel;
  /** By the old identity. A catalog that is referred to has a key of one field. */
  keys: ReadonlyMap<string, string>;
}

export const referencesTo = ({ fields }: CatalogDefinition, catalog: string): string[] =>
  Object.entries(fields).flatMap(([name, field]) =>
    field.type === 'reference' && field.to === catalog ? name : [],
  );

/** What a key of the renamed catalog has become. */
export const keyAfter = ({ model, keys }: NewKeys, key: string): string =>
  keys.get(model.identityOf([key])) ?? key;

/** A change that is not in the table, with these references as the renames leave them. */
export function afterRenames<Wanted extends { key: string[]; fields: FieldChange[] }>(
  definition: CatalogDefinition,
  wanted: Wanted,
  newKeys: NewKeys,
  fields = referencesTo(definition, newKeys.catalog),
): Wanted {
  const after = <Key extends string | null>(field: string, key: Key): Key | string =>
    key !== null && fields.includes(field) ? keyAfter(newKeys, key) : key;
  return {
    ...wanted,
    key: wanted.key.map((part, place) => after(definition.key[place] ?? '', part)),
    fields: wanted.fields.map((one) => ({
      ...one,
      old: after(one.field, one.old),
      new: after(one.field, one.new),
    })),
  };
}

/** The identity of the item that a reference means. */
export const meantSql = ({ definition }: ItemModel, keySql: string): string =>
  isCaseInsensitive(definition, definition.key[0] ?? '') ? foldCaseSql(keySql) : keySql;

/** Adds the items that refer to a renamed one to `shifts`, which are by stored identity. */
export async function addFollowing(
  tx: Session,
  scope: Scope,
  shifts: Map<string, Shift>,
  { catalog, model: target, keys }: NewKeys,
  fields = referencesTo(scope.table.definition, catalog),
): Promise<void> {
  if (fields.length === 0 || keys.size === 0) return;
  const table = scope.table.joined(scope.supplier);
  const { model, definition } = table;
  const refers = fields.map((field) => `${meantSql(target, table.column(field).read)} = ANY ($1::text[])`);
  const found = await tx.tuples<[string]>(
    `SELECT ${table.identity} FROM ${table.name} t
     WHERE ${table.inScope(scope.supplier)} AND (${refers.join(' OR ')}) ORDER BY 1`,
    [textArray([...keys.keys()])],
  );
  for (const identities of inBatches(found.flat())) {
    for (const [place, stored] of (await lookUpItems(tx, scope, identities)).entries()) {
      if (!stored.values) continue;
      const identity = identities[place] ?? '';
      const shift = shifts.get(identity) ?? shiftOf(model, stored);
      shifts.set(identity, shift);
      for (const field of fields) {
        const old = stored.values[model.indexOf(field)] ?? null;
        const key = old === null ? undefined : keys.get(target.identityOf([old]));
        if (key === undefined || key === old) continue;
        const part = definition.key.indexOf(field);
        if (part < 0) shift.follows.push({ field, effect: 'written', old, new: key, follows: true });
        else [shift.via, shift.to] = [shift.via.with(part, key), shift.to.with(part, key)];
      }
    }
  }
}
