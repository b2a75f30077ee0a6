import { catchUp, loadCatalog, type Catalog } from '@feedwright/catalog';
import type { Context } from '../command';

/** The catalog, with plain-SQL writes taken in first: a CLI without a server has no timer that does it. */
export async function currentCatalog({ database, caller }: Context, name: string): Promise<Catalog> {
  const catalog = await loadCatalog(database, caller.tenant, name);
  await catchUp(database, catalog, { paced: true });
  return catalog;
}
