import { definitionSchema, partsOf } from '@feedwright/contracts';
import { CATALOGS, SHOPIFY } from '@feedwright/testing/shop-reading';
import { checkDefinition } from './check-definition';

const definition = (changes = {}, others = {}) =>
  definitionSchema.parse({
    catalogs: CATALOGS,
    feeds: { acme: { catalog: 'products', mode: 'snapshot', ...SHOPIFY, ...changes }, ...others },
  });
const mistakesIn = (...settings) =>
  checkDefinition(definition(...settings)).map(
    ({ path, message }) => `${path.slice(2).join('.')}: ${message}`,
  );
const images = (changes) => ({ also: { images: { ...SHOPIFY.also.images, ...changes } } });

test('parts come after their parents, and take what the feed says about the whole file', () => {
  const { prices, variants } = SHOPIFY.also;
  const { feeds, catalogs } = definition({
    onDuplicate: 'first',
    onInvalid: 'skip',
    guards: { maxMissing: '2%' },
    also: { prices: { ...prices, guards: { maxRejected: '1%' } }, variants },
  });
  expect(partsOf(feeds.acme, catalogs)).toMatchObject([
    { catalog: 'variants', mode: 'snapshot', onInvalid: 'skip', onDuplicate: 'reject' },
    { catalog: 'prices', guards: { maxMissing: '2%', maxRejected: '1%' } },
  ]);
  expect(mistakesIn()).toEqual([]);
});

test.each([
  [{ also: { pictures: {} } }, 'also.pictures: There is no catalog'],
  [{ also: { products: {} } }, "also.products: products is the feed's own catalog"],
  [
    { catalog: 'variants', columns: undefined, also: { products: {} } },
    'also.products: variants refers to products',
  ],
  [{ also: { variants: { columns: { sku: 'SKU' } } } }, 'also.variants.columns: Fill product'],
  [
    { also: { variants: { columns: { product: { optional: true } } } } },
    'columns.product: Every record must name',
  ],
  [images({ each: undefined }), 'also.images.columns.url: $value has a value only with each'],
  [images({ each: { split: 'Images' } }), 'also.images.each: Say what stands between'],
  [images({ each: { split: 'Images', by: '|', path: 'x' } }), 'also.images.each: Give one of'],
  [images({ each: { path: '../x' } }), 'also.images.each.path: The path must lead into'],
  [images({ columns: { product: 'Handle', url: 'Images' } }), 'also.images.each: No column reads'],
  [images({ where: "$name = 'x'" }), 'also.images.where: '],
  [images({ columns: { product: 'Handle', url: '$value', alt: 'Alt' } }), 'columns.alt: There is no field'],
  [{ each: { path: 'x', optional: true } }, "each.optional: Every file must have the feed's own"],
])('%j is refused', (changes, mistake) => {
  expect(mistakesIn(changes)).toEqual([expect.stringContaining(mistake)]);
});

test("a part counts as its catalog's snapshot feed", () => {
  const pictures = { catalog: 'images', supplier: 'acme', mode: 'snapshot' };
  expect(mistakesIn({}, { pictures })).toEqual([
    expect.stringContaining('acme is already the snapshot feed'),
  ]);
});
