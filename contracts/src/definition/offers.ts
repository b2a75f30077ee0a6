import type { FeedDefinition } from './feed';

/** The catalog whose items the feed merges, if that is its source. */
export const offersOf = ({ source }: Pick<FeedDefinition, 'source'>): string | undefined =>
  source && 'catalog' in source ? source.catalog : undefined;

/** What an offer has beside its fields. */
export const OFFER_SUPPLIER = '_supplier';

/** In a merge's file, this column says why a product's offers could not be compared. It rejects the row. */
export const OFFER_FAULT = '_fault';
