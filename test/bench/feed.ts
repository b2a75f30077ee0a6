/** A supplier's whole catalog as it stands on a given day. The same options give the same rows. */
export interface FeedOptions {
  rows: number;
  day?: number;
  /** The share of products whose price and stock change each day. */
  churn?: number;
  shuffle?: boolean;
  seed?: number;
}

/** Each day this share is new, and as many are gone. */
const TURNOVER = 0.005;

const NOUNS = [
  'Cable',
  'Adapter',
  'Кабель',
  'Schraube',
  'Lámpara',
  '充电器',
  'Bracket',
  'Monitor',
  'Valve',
  'Drill bit',
];
const TRAITS = [
  'black',
  'stainless',
  'weiß',
  'чёрный',
  'heavy duty',
  '24"',
  '2 m',
  'USB-C',
  'M8 × 40',
  'pro',
];
const CATEGORIES = ['cables', 'tools', 'lighting', 'fasteners', 'displays', 'plumbing', 'power', 'storage'];
const WORDS =
  'durable compact rated for indoor outdoor use with mounting kit and two year warranty tested to standard'.split(
    ' ',
  );

export const FIELDS = {
  sku: { type: 'text' },
  title: { type: 'text', required: true, maxLength: 200, owner: 'shared' },
  brand: { type: 'text' },
  category: { type: 'text' },
  ean: { type: 'text', pattern: '^\\d{13}$' },
  price: { type: 'decimal', scale: 2, min: 0 },
  currency: { type: 'enum', values: ['EUR', 'USD'] },
  stock: { type: 'integer', min: 0 },
  weight_g: { type: 'integer' },
  description: { type: 'text' },
};
export const HEADERS = Object.keys(FIELDS);

export const definitionOf = ({ catalog = {}, feed = {} } = {}) => ({
  catalogs: { products: { key: ['sku'], fields: FIELDS, ...catalog } },
  feeds: { bench: { catalog: 'products', mode: 'snapshot', ...feed } },
});

export type Row = (string | number)[];

export function* feedRows({
  rows,
  day = 0,
  churn = 0.02,
  shuffle = false,
  seed = 1,
}: FeedOptions): Iterable<Row> {
  /** A repeatable number in [0, 1) for one product and one purpose. */
  function draw(product: number, purpose: number) {
    let h =
      Math.imul(product + 1, 0x9e3779b1) ^ Math.imul(purpose + 1, 0x85ebca6b) ^ Math.imul(seed, 0xc2b2ae35);
    h = Math.imul(h ^ (h >>> 16), 0x7feb352d);
    h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
    return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
  }
  const below = (limit: number, product: number, purpose: number) =>
    Math.floor(draw(product, purpose) * limit);
  const pick = (list: string[], product: number, purpose: number) =>
    list[below(list.length, product, purpose)];

  function isGone(product: number) {
    const firstDay = product < rows ? 0 : 1 + Math.floor((product - rows) / (rows * TURNOVER));
    for (let d = firstDay + 1; d <= day; d++) if (draw(product, 1000 + d) < TURNOVER) return true;
    return false;
  }

  const order = Uint32Array.from({ length: rows + Math.floor(rows * TURNOVER) * day }, (_, index) => index);
  for (let i = shuffle ? order.length - 1 : 0; i > 0; i--) {
    const j = below(i + 1, i, 3000 + day);
    [order[i], order[j]] = [order[j]!, order[i]!];
  }

  for (const product of order) {
    if (isGone(product)) continue;
    let changes = 0;
    for (let d = 1; d <= day; d++) if (draw(product, 2000 + d) < churn) changes++;
    const words = Array.from({ length: 6 + below(12, product, 1) }, (_, index) =>
      pick(WORDS, product, 20 + index),
    );
    yield [
      String((product * 7919) % 1_000_000_007).padStart(10, '0'),
      `${pick(NOUNS, product, 3)} ${pick(TRAITS, product, 4)}, model ${below(100_000, product, 5)}`,
      `Brand ${below(500, product, 6)}`,
      pick(CATEGORIES, product, 7)!,
      String(4_000_000_000_000 + product),
      ((1000 + below(50_000, product, 8) + changes * 37) / 100).toFixed(2),
      'EUR',
      (below(500, product, 9) + changes * 11) % 500,
      1 + below(20_000, product, 10),
      words.join(' ') + (draw(product, 2) < 0.01 ? '\nSee the data sheet.' : ''),
    ];
  }
}

export function* mapRows<T>(rows: Iterable<Row>, change: (row: Row, index: number) => T): Iterable<T> {
  let index = 0;
  for (const row of rows) yield change(row, index++);
}

export function* csvLines(headers: string[], rows: Iterable<Row>, delimiter = ','): Iterable<string> {
  const special = new RegExp(`["\n${delimiter}]`);
  const quote = (cell: string | number) =>
    typeof cell === 'string' && special.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  yield `${headers.join(delimiter)}\n`;
  for (const row of rows) yield `${row.map(quote).join(delimiter)}\n`;
}
