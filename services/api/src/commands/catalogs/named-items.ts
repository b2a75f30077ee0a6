import { loadCatalog } from '@feedwright/catalog';
import { identityOf, Refusal } from '@feedwright/contracts';
import type { Context } from '../command';
import { typedKey } from './typed-values';

export interface NamedItem {
  catalog?: string;
  key: string[];
}

export interface Candidate<Item> {
  item: Item;
  key: string[];
  identity: string;
}

/** Those of the items that a person may mean in this catalog, each with its canonical key. */
export async function candidatesIn<Item extends NamedItem>(
  { database, caller }: Pick<Context, 'database' | 'caller'>,
  name: string,
  items: Iterable<Item>,
): Promise<Candidate<Item>[]> {
  const catalog = await loadCatalog(database, caller.tenant, name);
  const identify = identityOf(catalog.definition);
  return [...items].flatMap((item) => {
    if ((item.catalog ?? name) !== name) return [];
    try {
      const key = typedKey(catalog, item.key);
      return { item, key, identity: identify(key) };
    } catch (error) {
      // It may be a key of another catalog.
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
}
