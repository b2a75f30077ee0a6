import { lookUpItems, openTable, presentKey, readScope, type Catalog } from '@feedwright/catalog';
import { Refusal, type Field, type Value } from '@feedwright/contracts';
import { spellingsOfKey } from '@feedwright/offers';
import { readKeyPart, readLiteral } from '@feedwright/values';
import type { Context } from '../command';

export function fieldOf({ name, definition: { fields } }: Catalog, field: string): Field {
  const found = fields[field];
  if (found) return found;
  throw new Refusal(
    'request.invalid',
    `The catalog ${name} has no field "${field}". It has ${Object.keys(fields).join(', ')}.`,
  );
}

/** The canonical spelling of what a person typed. */
export const typedValue = (catalog: Catalog, field: string, text: string | null): Value =>
  valueOf(field, readLiteral(fieldOf(catalog, field), text));

function valueOf(field: string, result: ReturnType<typeof readLiteral>): Value {
  if ('value' in result) return result.value;
  const { message, hint } = result.problem;
  throw new Refusal('request.invalid', `${field}: ${message} ${hint ?? ''}`.trim());
}

export function typedKey(catalog: Catalog, typed: string[]): string[] {
  const { key } = catalog.definition;
  const parts = key.length > 1 && typed.length === 1 ? typed.join().split(',') : typed;
  if (parts.length !== key.length) {
    throw new Refusal(
      'request.invalid',
      `A key of ${catalog.name} has one part for each of: ${key.join(', ')}.`,
    );
  }
  return key.map(
    (field, part) => valueOf(field, readKeyPart(fieldOf(catalog, field), parts[part] ?? '')) ?? '',
  );
}

interface TypedItem {
  supplier: string;
  key: string[];
}

/** A typed key, with the leading zeros that its GTIN has in the table. */
export async function storedKey(
  { database }: Context,
  catalog: Catalog,
  { supplier, key }: TypedItem,
): Promise<string[]> {
  const typed = typedKey(catalog, key);
  const spellings = spellingsOfKey(
    typed,
    catalog.definition.key.map((name) => fieldOf(catalog, name).type === 'gtin'),
  );
  if (spellings.length === 1) return typed;
  const items = await database.transaction(async (tx) => {
    const table = await openTable(tx, catalog);
    return lookUpItems(tx, await readScope(tx, table, supplier), spellings.map(table.model.identityOf), []);
  });
  return spellings[items.findIndex(({ values }) => values)] ?? typed;
}

/** The key that a typed one stands for, which may be an old key of a renamed item. */
export const keyOfItem = async (context: Context, catalog: Catalog, item: TypedItem): Promise<string[]> =>
  presentKey(context.database, catalog, { ...item, key: await storedKey(context, catalog, item) });
