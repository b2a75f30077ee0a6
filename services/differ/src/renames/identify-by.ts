import { textArray } from '@feedwright/database';
import type { PlanContext } from '../proposal';
import type { ValueClaim } from './claims';

/** For each claim, the identities of the stored items with its value, less those that `isMeant` rules out. */
export async function itemsWithValues(
  { tx, scope }: PlanContext,
  claims: ValueClaim[],
  isMeant: (identity: string) => boolean,
): Promise<string[][]> {
  if (claims.length === 0) return [];
  const table = scope.table.joined(scope.supplier);
  const { field, read } = table.column(table.definition.identifyBy ?? '');
  // GTINs that differ in leading zeros are the same.
  const isGtin = field.type === 'gtin';
  const values = claims.map(({ value }) => (isGtin ? value.replace(/^0+/, '') : value));
  const stored = isGtin ? `ltrim(${read}, '0')` : read;
  const found = await tx.tuples<[string, string]>(
    `SELECT ${stored}, ${table.identity} FROM ${table.name} t
     WHERE ${table.inScope(scope.supplier)} AND ${stored} = ANY ($1::text[]) ORDER BY 2`,
    [textArray(values)],
  );
  const items = new Map(values.map((value): [string, string[]] => [value, []]));
  for (const [value, identity] of found) if (isMeant(identity)) items.get(value)?.push(identity);
  return values.map((value) => items.get(value) ?? []);
}
