import type { AcceptedSet } from '@feedwright/accepted-set';
import { catalogSchema, feedSchema, partsOf, type FeedSpec } from '@feedwright/contracts';
import { valuesOf } from './reading';

const text = { type: 'text' };
const parent = (to: string) => ({ type: 'reference', to });

export const CATALOGS = {
  products: { key: ['handle'], fields: { handle: text, title: { ...text, required: true }, brand: text } },
  variants: { belongsTo: 'product', key: ['sku'], fields: { sku: text, product: parent('products') } },
  prices: {
    belongsTo: 'variant',
    key: ['variant', 'quantity'],
    fields: {
      variant: parent('variants'),
      quantity: { type: 'integer' },
      amount: { type: 'decimal', scale: 2 },
    },
  },
  images: {
    belongsTo: 'product',
    key: ['product', 'url'],
    fields: { product: parent('products'), url: text },
  },
};

export const SHOPIFY_HEADER = 'Handle,Title,Vendor,SKU,Price,Price 10,Images';
export const SHOPIFY = {
  onDuplicate: 'merge',
  columns: { handle: 'Handle', title: 'Title', brand: 'Vendor' },
  also: {
    variants: { columns: { sku: 'SKU', product: 'Handle' } },
    prices: {
      each: { columns: { 1: 'Price', 10: 'Price 10' } },
      columns: { variant: 'SKU', quantity: '$name', amount: '$value' },
    },
    images: { each: { split: 'Images', by: '|' }, columns: { product: 'Handle', url: '$value' } },
  },
};

/** A snapshot feed of products, with the parts that its `also` names. */
export function shopSpec(settings: object, changed: object = {}): FeedSpec {
  const catalogs = Object.fromEntries(
    Object.entries({ ...CATALOGS, ...changed }).map(([name, catalog]) => [
      name,
      catalogSchema.parse(catalog),
    ]),
  );
  const feed = feedSchema.parse({ catalog: 'products', mode: 'snapshot', ...settings });
  const basis = JSON.stringify([settings, changed]);
  const specOf = (own: FeedSpec['feed']) => ({ catalog: catalogs[own.catalog]!, feed: own, basis });
  return { ...specOf(feed), parts: partsOf(feed, catalogs).map(specOf) };
}

/** By catalog, each record as its row number and values. */
export async function tablesOf(set: AcceptedSet) {
  const tables: Record<string, string[]> = {};
  for (const own of [set, ...set.parts])
    tables[own.spec.feed.catalog] = (await valuesOf(own)).map((values, index) =>
      [own.rowNumberAt(index), ...values].join(' ').trim(),
    );
  return tables;
}
