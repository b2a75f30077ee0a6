import type { Cell } from '@feedwright/contracts';
import { textAt, type Column } from './columns';
import {
  addedColumn,
  DELETES,
  productColumn,
  renamed,
  TEXT,
  TEXTS,
  type Family,
  type Part,
  type Setting,
} from './family';
import { isSoundKey } from './guess-key';

type Rows = readonly Cell[][];

// Columns are known by their field names. Shopify has an older set of headers and a newer one.
const SHOPIFY_VARIANT =
  /^(variant_|option\d_value$|(sku|barcode|cost_per_item|charge_tax|tax_code|requires_shipping)$|(compare_at_|unit_)?price($|_)|inventory_|continue_selling_|weight_(value|unit)|fulfillment_)|_variant_metafields_/;
const SHOPIFY_IMAGE = /^(image_(src|position|alt_text)|product_image_url)$/;
/** A variation may have these, even if none in the sample does. */
const WOO_VARIATION = /^(sku|id|stock|images|gtin_.*)$|price/;
const WOO_IS_VARIATION = "matches(type, 'variation')";

/** The product export of a shop system that is known, as products with their variants and images. */
export function shopExport(plain: Column[], rows: Rows): Family | undefined {
  const columns = plain.map((column) => withShopRules(column, rows));
  return shopify(columns, rows) ?? wooCommerce(columns, rows);
}

function withShopRules(column: Column, rows: Rows): Column {
  const { field, place } = column;
  // An offer ends by its cell becoming empty.
  if (/compare_at_price|sale_price/.test(field)) return { ...column, place: { ...place, onEmpty: 'clear' } };
  // Beside the sizes 38 and 40, the next product brings XL.
  if (/^(option\d|attribute_\d+)_value/.test(field)) return { ...column, type: TEXT };
  // A variation says parent if its product counts the stock.
  if (field === 'stock' && rows.every((row) => /^(-?\d*|parent)$/.test(textAt(row, column))))
    return { ...column, place: { ...place, emptyValues: ['parent'] }, type: { type: 'integer' } };
  // WooCommerce writes a comma inside a name as \, and a split would cut that name in two.
  const isList =
    /^(tags|categories)$/.test(field) && !rows.some((row) => textAt(row, column).includes('\\,'));
  return isList ? { ...column, place: { ...place, split: ',' }, type: TEXTS } : column;
}

const named = (columns: readonly Column[], ...fields: string[]): Column | undefined =>
  columns.find(({ field }) => fields.includes(field));

const filledIn = (rows: Rows, columns: readonly Column[]): Cell[][] =>
  rows.filter((row) => columns.some((column) => textAt(row, column) !== ''));

function shopify(columns: Column[], rows: Rows): Family | undefined {
  const handle = named(columns, 'handle', 'url_handle');
  // Shopify's inventory export has handles and options too, but no price.
  const isExport = named(columns, 'title') && named(columns, 'variant_price', 'price');
  if (!handle || !isExport || !named(columns, 'variant_sku', 'option1_value')) return undefined;

  const ofImage = columns.filter(({ field }) => SHOPIFY_IMAGE.test(field));
  const ofVariant = columns.filter(
    (column) =>
      !ofImage.includes(column) &&
      (SHOPIFY_VARIANT.test(column.field) ||
        (column.field !== 'title' && differsWithin(handle, column, rows))),
  );
  const own = columns.filter((column) => !ofImage.includes(column) && !ofVariant.includes(column));
  return {
    about: "A Shopify export: the rows with one handle are a product's variants and images.",
    keyIsGuessed: false,
    own: {
      columns: own,
      key: [handle],
      rows,
      settings: [['onDuplicate', 'merge', 'those rows make one product']],
    },
    parts: [shopifyVariants(handle, ofVariant, rows), ...shopifyImages(handle, ofImage, rows)],
  };
}

function differsWithin(group: Column, column: Column, rows: Rows): boolean {
  const firsts = new Map<string, string>();
  return filledIn(rows, [column]).some((row) => {
    const [name, text] = [textAt(row, group), textAt(row, column)];
    if (!firsts.has(name)) firsts.set(name, text);
    return firsts.get(name) !== text;
  });
}

function shopifyVariants(handle: Column, ofVariant: Column[], all: Rows): Part {
  const columns = renamed(ofVariant, ({ field }) => field.replace(/^variant_/, ''));
  const rows = filledIn(all, columns);
  const parent = productColumn(handle.place, columns);
  const part = { catalog: 'variants', parent, rows };
  const sku = named(columns, 'sku');
  const [first, ...further] = columns
    .map(({ field }) => field)
    .filter((field) => /^option\d_value$/.test(field));
  if (sku && (!first || isSoundKey([sku], rows)))
    return { ...part, columns: [parent, ...columns], key: [sku] };

  // No part of a key may be empty, and most products have fewer than three options.
  const joined = [first, ...further.map((field) => `if(empty(${field}), '', concat(' / ', ${field}))`)];
  const options = addedColumn('options', { compute: `concat(${joined.join(', ')})` }, TEXT, columns);
  return {
    ...part,
    columns: [parent, options, ...columns],
    key: [parent, options],
    doubt: 'Not every variant has a SKU of its own, so its options identify it, as they do in Shopify.',
  };
}

function shopifyImages(handle: Column, ofImage: Column[], all: Rows): Part[] {
  const columns = renamed(ofImage, ({ field }) =>
    field.replace(/^(product_)?image_/, '').replace('src', 'url'),
  );
  const url = named(columns, 'url');
  if (!url) return [];
  const rows = filledIn(all, columns);
  const parent = productColumn(handle.place);
  const settings: Setting[] = [
    ['onDuplicate', 'first', 'an image may be listed for several variants'],
    DELETES,
  ];
  return [{ catalog: 'images', parent, columns: [parent, ...columns], key: [parent, url], rows, settings }];
}

function wooCommerce(columns: Column[], all: Rows): Family | undefined {
  const [type, sku, id, link, images] = ['type', 'sku', 'id', 'parent', 'images'].map((name) =>
    named(columns, name),
  );
  if (!type || !sku || !link || !named(columns, 'regular_price')) return undefined;
  const isVariation = (row: Cell[]): boolean => textAt(row, type).includes('variation');
  const [rows, variations] = [all.filter((row) => !isVariation(row)), all.filter(isVariation)];

  // Parent holds the product's SKU, or its id as in id:44.
  const links = variations.map((row) => textAt(row, link));
  const skus = new Set(rows.map((row) => textAt(row, sku)));
  const needsId = id && (skus.has('') || links.some((text) => !skus.has(text) && text.startsWith('id:')));
  const idsOfSkus = new Set(id && filledIn(rows, [sku]).map((row) => `id:${textAt(row, id)}`));
  const compute = links.some((text) => idsOfSkus.has(text))
    ? "concat('id:', id)"
    : "coalesce(sku, concat('id:', id))";
  const key = needsId ? addedColumn('code', { compute }, TEXT, columns) : sku;

  const own = columns.filter((column) => column !== link && column !== images);
  const isProduct: Setting = ['where', `empty(type) or not ${WOO_IS_VARIATION}`];
  const inputsOf = (...inputs: Column[]): Setting => [
    'inputs',
    Object.fromEntries(inputs.map(({ field, label }) => [field, label])),
  ];

  const ofVariant = renamed(
    columns.filter(
      (column) =>
        column !== type &&
        column !== link &&
        (WOO_VARIATION.test(column.field) || filledIn(variations, [column]).length > 0),
    ),
    ({ field }) => (field === 'images' ? 'image' : field),
  );
  const hasSkus = !id || isSoundKey([sku], variations);
  const parent = productColumn(link.place, ofVariant);
  const parts: Part[] = [
    {
      catalog: 'variants',
      parent,
      columns: [parent, ...ofVariant],
      key: ofVariant.filter(({ field }) => field === (hasSkus ? 'sku' : 'id')),
      doubt: hasSkus ? undefined : 'Not every variation has a SKU of its own.',
      rows: variations,
      settings: [inputsOf(type), ['where', WOO_IS_VARIATION]],
    },
  ];
  if (images) {
    const product = productColumn(key.place);
    const url = addedColumn('url', { from: '$value' }, TEXT);
    parts.push({
      catalog: 'images',
      parent: product,
      columns: [product, url, addedColumn('position', { from: '$index' }, { type: 'integer' })],
      key: [product, url],
      rows: [],
      settings: [
        ['each', { split: images.label, by: ',' }],
        needsId ? inputsOf(type, sku, id) : inputsOf(type),
        isProduct,
        DELETES,
      ],
    });
  }
  return {
    about: `A WooCommerce export: each variation has a row of its own, and names its product under Parent${needsId ? ', by SKU or as id:44' : ''}.`,
    keyIsGuessed: false,
    own: { columns: needsId ? [key, ...own] : own, key: [key], rows, settings: [isProduct] },
    parts,
  };
}
