import { inBatches, isUntouched, lookUpItems, reviewEntriesOf } from '@feedwright/catalog';
import { KEY_SEPARATOR } from '@feedwright/contracts';
import { asId, fromId, NO_PRODUCT } from './offer-index';
import type { Offer } from './offer-rules';
import type { Merging } from './open-merge';
import { takeSteps } from './product';

const GTIN_LENGTHS = [8, 12, 13, 14];

const withoutZeros = (gtin: string): string => (gtin[0] === '0' ? gtin.replace(/^0+(?=.)/, '') : gtin);

/** The same for all spellings of a key. */
export function productId({ rules, products }: Merging, key: readonly string[]): string {
  const parts = key.map((part, at) => (rules.key[at]?.isGtin ? withoutZeros(part) : part));
  return asId(products.table.model.identityOf(parts));
}

/** Works out the offer's product, which is NO_PRODUCT if the key is empty or no valid one. */
export function productOf(merging: Merging, offer: Offer): { id: string; key: string[] } {
  const { rules } = merging;
  if (takeSteps(rules.keySteps, offer)) return { id: NO_PRODUCT, key: [] };
  const key = rules.key.map(({ place }) => offer[place] ?? '');
  return { id: productId(merging, key), key };
}

/** Of several spellings of one key, a new product takes the shortest. */
export function isBetterSpelling(key: readonly string[], other: readonly string[]): boolean {
  const at = key.findIndex((part, place) => part !== other[place]);
  const [own = '', theirs = ''] = [key[at], other[at]];
  return own.length === theirs.length ? own < theirs : own.length < theirs.length;
}

/** The key with each number of leading zeros that its GTINs may have. */
export const spellingsOfKey = (key: readonly string[], isGtin: readonly boolean[]): string[][] =>
  key.reduce<string[][]>(
    (starts, part, at) => {
      const padded = isGtin[at] ? GTIN_LENGTHS.map((length) => withoutZeros(part).padStart(length, '0')) : [];
      return starts.flatMap((start) => [...new Set([part, ...padded])].map((own) => [...start, own]));
    },
    [[]],
  );

function spellingsOf({ rules }: Merging, id: string): string[] {
  const isGtin = rules.key.map((part) => part.isGtin);
  return spellingsOfKey(fromId(id).split(KEY_SEPARATOR), isGtin).map((key) => key.join(KEY_SEPARATOR));
}

export interface StoredKey {
  key: string[];
  active: boolean;
}

/**
 * The keys under which these products are stored, or all of them. A product keeps its spelling, whichever its offers
 * use. If the table has it twice, the active row stands for it.
 */
export async function storedKeys(merging: Merging, ids?: Iterable<string>): Promise<Map<string, StoredKey>> {
  const { tx, products } = merging;
  const { table, supplier } = products;
  const stored = new Map<string, StoredKey>();
  function note(key: string[], active: boolean): void {
    const id = productId(merging, key);
    const other = stored.get(id);
    if (!other || (active === other.active ? isBetterSpelling(key, other.key) : active))
      stored.set(id, { key, active });
  }
  if (ids) {
    for (const identities of inBatches([...ids].flatMap((id) => spellingsOf(merging, id))))
      for (const { values, active } of await lookUpItems(tx, products, identities, []))
        if (values) note(table.model.keyOf(values), active);
  } else if (!(await isUntouched(tx, products))) {
    const key = table.definition.key.map((name) => table.column(name).read);
    const sql = `SELECT (${table.active})::text, ${key.join(', ')} FROM ${table.name} t WHERE ${table.inScope(supplier)}`;
    for await (const rows of tx.batches<string[]>(sql, [], 10_000))
      for (const [active, ...parts] of rows) note(parts, active === 'true');
  }
  return stored;
}

/** The keys under which products are on the review list, by id. Such a product need not be stored. */
export async function listedKeys(merging: Merging): Promise<Map<string, string[]>> {
  const entries = await reviewEntriesOf(merging.tx, merging.feed, merging.products.id);
  return new Map(entries.map(({ wish: { key } }) => [productId(merging, key), key]));
}
