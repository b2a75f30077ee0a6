import type { Database } from '@feedwright/database';
import type { Random } from './random';

const KITS_EACH = 12;
const QUANTITIES = [1, 10];
const [text, integer] = [{ type: 'text' }, { type: 'integer' }];

const catalog = (fields: object, belongsTo?: string) => ({
  key: ['sku'],
  belongsTo,
  publish: ['edition'],
  fields: { sku: text, edition: integer, ...fields },
});

export const KIT_CATALOGS = {
  kits: catalog({ pieces: integer }),
  pieces: catalog({ kit: { type: 'reference', to: 'kits' } }, 'kit'),
  prices: catalog({ piece: { type: 'reference', to: 'pieces' } }, 'piece'),
};
export type KitCatalog = keyof typeof KIT_CATALOGS;

const feed = {
  catalog: 'kits',
  mode: 'snapshot',
  onDuplicate: 'merge',
  guards: { maxMissing: '100%' },
  columns: { sku: 'Kit', edition: 'Edition', pieces: 'Pieces' },
  also: {
    pieces: { columns: { sku: 'Piece', kit: 'Kit', edition: 'Edition' }, missing: { delete: true } },
    prices: {
      each: { split: 'Prices', by: '|' },
      columns: { sku: '$value', piece: 'Piece', edition: 'Edition' },
      missing: { delete: true },
    },
  },
};

export const KIT_FEEDS = { elm: { ...feed, approval: 'auto' }, fir: { ...feed, batchRows: 15 } };
export type KitFeed = keyof typeof KIT_FEEDS;

interface Kit {
  sku: string;
  edition: number;
  pieces: string[];
}

const pricesOf = (piece: string) => QUANTITIES.map((quantity) => `${piece}-${quantity}`);

/**
 * Feeds that fill three tables. Every row of a family carries the family's edition, and a kit says how many pieces it
 * has. So one query tells whether a reader sees half a family.
 */
export class Kits {
  private readonly ranges = new Map<KitFeed, Kit[]>();

  constructor(private readonly schema: string) {}

  /** Some kits get a new edition, with pieces added and dropped. */
  nextFile(supplier: KitFeed, day: number, { chance, below, shuffle }: Random) {
    const range = Array.from({ length: KITS_EACH }, (_, index): Kit => {
      const before = this.ranges.get(supplier)?.[index];
      if (before && index > 0 && chance(60)) return before;
      const sku = `K${index}`;
      const pieces = shuffle([...'abcd']).slice(below(4));
      return { sku, edition: day, pieces: pieces.map((piece) => sku + piece) };
    });
    this.ranges.set(supplier, range);
    const rows = range.flatMap(({ sku, edition, pieces }) =>
      pieces.map((piece) => [sku, edition, pieces.length, piece, pricesOf(piece).join('|')].join()),
    );
    return Buffer.from(`${['Kit,Edition,Pieces,Piece,Prices', ...shuffle(rows)].join('\n')}\n`);
  }

  /** Each item's edition, by the feeds' last files. */
  expected(name: KitCatalog) {
    const skusOf = ({ sku, pieces }: Kit) =>
      ({ kits: [sku], pieces, prices: pieces.flatMap(pricesOf) })[name];
    return [...this.ranges].flatMap(([supplier, range]) =>
      range.flatMap((kit) => skusOf(kit).map((sku) => `${supplier} ${sku} ${kit.edition}`)),
    );
  }

  async stored(database: Database, name: KitCatalog) {
    const rows = await database.tuples(
      `SELECT _supplier, sku, edition FROM ${this.schema}.${name} WHERE _active`,
    );
    return rows.map((row) => row.join(' '));
  }

  /** The kits that are not whole at this moment. Foreign keys rule out a piece or a price with no parent. */
  async halfFamilies(database: Database) {
    const rows = await database.tuples(`
      SELECT k._supplier, k.sku FROM ${this.schema}.kits k
      LEFT JOIN ${this.schema}.pieces p ON (p._supplier, p.kit) = (k._supplier, k.sku)
      LEFT JOIN ${this.schema}.prices a ON (a._supplier, a.piece) = (p._supplier, p.sku)
      GROUP BY k._supplier, k.sku, k.pieces
      HAVING count(*) != k.pieces * ${QUANTITIES.length}
        OR count(*) != count(*) FILTER (WHERE p.edition = k.edition AND a.edition = k.edition)`);
    return rows.map((row) => row.join(' '));
  }
}
