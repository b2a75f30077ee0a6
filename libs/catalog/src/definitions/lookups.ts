import { Refusal, type FeedSpec, type FrozenLookup, type LookupDefinition } from '@feedwright/contracts';
import { quoteName, quoteText, type Queryable } from '@feedwright/database';
import { freezeValues, lookupKey } from '@feedwright/values';
import { bindingOf } from '../table/binding';
import { inspectTable } from '../table/inspect';

/** Each reading worker gets a copy, and so does each stored import. */
const KEYS_MAX = 100_000;

/** The feed's lookups as they are now. Throws a Refusal for a table that cannot serve as one. */
export async function freezeLookups(
  tx: Queryable,
  tenant: string,
  { catalog, feed }: Pick<FeedSpec, 'catalog' | 'feed'>,
): Promise<Record<string, FrozenLookup>> {
  const { tenantSetting } = bindingOf({ tenant, name: feed.catalog, definition: catalog });
  await tx.run('SELECT set_config($1, $2, true)', [tenantSetting, tenant]);
  const frozen: Record<string, FrozenLookup> = {};
  for (const [name, lookup] of Object.entries(feed.lookups ?? {}))
    frozen[name] =
      'values' in lookup ? freezeValues(lookup.values) : await readTable(tx, tenant, name, lookup);
  return frozen;
}

async function readTable(
  tx: Queryable,
  tenant: string,
  name: string,
  { table, match, value, tenantColumn }: Extract<LookupDefinition, { table: string }>,
): Promise<FrozenLookup> {
  const unusable = (why: string): Refusal =>
    new Refusal('definition.invalid', `The lookup ${name} cannot use ${table}. ${why}`);
  const shape = await inspectTable(tx, table);
  if (!shape) throw unusable('It does not exist.');
  if (!shape.rights.includes('SELECT')) throw unusable("Grant SELECT on it to Feedwright's role.");
  const absent = [match, value, tenantColumn].find(
    (wanted) => wanted && !shape.columns.some((column) => column.name === wanted),
  );
  if (absent) throw unusable(`It has no column ${absent}.`);
  const isNumeric = shape.columns.some((column) => column.name === value && column.category === 'N');

  // Through text, a float gives the digits that it shows.
  const valueSql = isNumeric ? `trim_scale(${quoteName(value)}::text::numeric)` : quoteName(value);
  const rows = await tx.tuples<[string, string | null]>(
    `SELECT DISTINCT ${quoteName(match)}::text COLLATE "C", ${valueSql}::text COLLATE "C" FROM ${shape.name}
     WHERE ${quoteName(match)} IS NOT NULL ${tenantColumn ? `AND ${quoteName(tenantColumn)} = ${quoteText(tenant)}` : ''}
     ORDER BY 1 LIMIT ${KEYS_MAX + 1}`,
  );
  if (rows.length > KEYS_MAX) throw unusable('It has more than 100,000 keys.');
  const entries = new Map<string, string | null>();
  for (const [written, held] of rows) {
    const key = lookupKey(written);
    if (entries.has(key) && entries.get(key) !== held) throw unusable(`It has several values for "${key}".`);
    // NaN and Infinity are no amounts.
    entries.set(key, isNumeric && !/\d/.test(held ?? '') ? null : held);
  }
  return { type: isNumeric ? 'number' : 'text', entries: [...entries] };
}
