import type { InputOf } from '@feedwright/client';
import type { Filters } from '../shell/addresses';

const PAGE_ROWS = 50;

/** Which items the address asks for, on the screen and in an export. */
export const itemFilterOf = (catalog: string, { search, supplier, all }: Filters): ItemFilter => ({
  catalog,
  search,
  supplier,
  all: Boolean(all),
});
type ItemFilter = Pick<
  InputOf<'GET /v1/catalogs/{catalog}/items'>,
  'catalog' | 'search' | 'supplier' | 'all'
>;

export const itemsRequest = (filter: ItemFilter): InputOf<'GET /v1/catalogs/{catalog}/items'> => ({
  ...filter,
  limit: PAGE_ROWS,
});

type ChangesRequest = InputOf<'GET /v1/imports/{id}/changes'>;

/** A new item's row has its name among its values. */
export const changesRequest = (filter: ChangesRequest): ChangesRequest => ({
  ...filter,
  labels: filter.group !== 'added',
  limit: PAGE_ROWS,
});
