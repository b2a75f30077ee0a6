import type { useInstallation } from './installation';

/** The nth valid GTIN-13. */
export function gtin(number: number) {
  const digits = String(400_000_000_000 + number);
  const sum = [...digits].reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return digits + ((10 - (sum % 10)) % 10);
}

export const SUPPLIERS = ['acme', 'bolt', 'core'];
const money = { type: 'decimal', scale: 2 };
const [text, integer] = [{ type: 'text' }, { type: 'integer' }];

const clears = { onEmpty: 'clear' };
const OFFER_COLUMNS = { sku: 'sku', gtin: clears, title: clears, cost: 'cost', stock: 'stock', pack: clears };

const BEST = {
  catalog: 'products',
  mode: 'snapshot',
  approval: 'auto',
  source: { catalog: 'offers' },
  prefer: ['stock = 0', 'cost'],
  guards: { maxMissing: '100%' },
  columns: {
    gtin: 'gtin',
    cost: 'cost',
    pack: 'pack',
    supplied_by: '_supplier',
    article: 'sku',
    price: { compute: 'round(cost * 1.3, 2)' },
    title: { from: 'title', prefer: ["_supplier != 'acme'"] },
    all_stock: { from: 'stock', combine: 'sum' },
  },
};

/** Three suppliers' feeds into `offers`, and the feed `best`, which merges them into `products`. */
export const offersDefinition = (feed = {}, { catalog = {}, suppliers = {} } = {}) => ({
  catalogs: {
    offers: {
      key: ['sku'],
      ...catalog,
      fields: {
        sku: text,
        gtin: { type: 'gtin' },
        title: text,
        cost: { ...money, owner: 'shared' },
        stock: integer,
        pack: integer,
      },
    },
    products: {
      key: ['gtin'],
      publish: ['title', 'cost', 'price', 'pack', 'all_stock', 'supplied_by', 'article'],
      fields: {
        gtin: { type: 'gtin' },
        title: { ...text, owner: 'shared' },
        cost: money,
        price: money,
        pack: integer,
        all_stock: integer,
        supplied_by: text,
        article: text,
      },
    },
  },
  feeds: {
    ...Object.fromEntries(
      SUPPLIERS.map((name) => [
        name,
        {
          catalog: 'offers',
          mode: 'snapshot',
          columns: OFFER_COLUMNS,
          guards: { maxMissing: '100%' },
          ...suppliers,
        },
      ]),
    ),
    best: { ...BEST, ...feed },
  },
});

export async function offersShop(installation: ReturnType<typeof useInstallation>, feed = {}) {
  const shop = await installation.shop(offersDefinition(feed));
  const fetch = (more = {}) => shop.api.call('POST /v1/feeds/{feed}/fetch', { feed: 'best', ...more });
  return {
    ...shop,
    fetch,
    offers: `feedwright_${shop.tenant}.offers`,
    redefine: (changes: object) => shop.define({ feeds: { best: { ...BEST, ...changes } } }),
    compare: (key: string) => shop.api.call('GET /v1/feeds/{feed}/offers', { feed: 'best', key: [key] }),
    keyless: (paging = {}) =>
      shop.api.call('GET /v1/feeds/{feed}/keyless-offers', { feed: 'best', ...paging }),
    health: async () => (await shop.api.call('GET /v1/status', {})).feeds.find(({ feed }) => feed === 'best'),
    async merge(more = {}) {
      const { outcome, importId } = await fetch(more);
      expect(outcome).toBe('received');
      return shop.settled({ id: importId! });
    },
  };
}

export type Offers = Awaited<ReturnType<typeof offersShop>>;
