import { navigate, useSearch } from 'wouter/use-browser-location';

export const feedAddress = (feed: string): string => `/feeds/${feed}`;
export const settingsAddress = (feed: string): string => `${feedAddress(feed)}/settings`;
export const importAddress = (id: string): string => `/imports/${id}`;
export const catalogAddress = (catalog: string): string => `/catalogs/${catalog}`;

export interface ItemName {
  catalog: string;
  supplier: string;
  key: string[];
}

/** A key may hold anything, such as slashes and dots, so it travels in the query. */
export function itemAddress({ catalog, supplier, key }: ItemName): string {
  const query = new URLSearchParams([['supplier', supplier], ...key.map((part) => ['key', part])]);
  return `${catalogAddress(catalog)}/item?${query}`;
}

export const openImport = ({ id }: { id: string }): void => navigate(importAddress(id));

export const useQueryString = (): URLSearchParams => new URLSearchParams(useSearch());

export type Filters = Record<string, string | undefined>;

/** Tabs, filters and searches live in the address, so that a link shows what its sender saw. */
export const useFilters = (): Filters => Object.fromEntries(useQueryString());

export function setFilters(changes: Filters): void {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  navigate(address, { replace: true });
}
