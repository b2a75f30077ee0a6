import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { ApiError, type Client } from '@feedwright/client';
import type { Database } from '@feedwright/database';
import { until } from '@feedwright/testing/until';
import { KIT_CATALOGS, KIT_FEEDS, Kits, type KitFeed } from './kits';
import { Model, nameOf, type Field, type ModelItem, type Values } from './model';
import { randomOf, type Random } from './random';

const FIRST_ITEMS = 120;
/** The supplier gale has more than half of the table, and now and then changes every price. That is a switch. */
const GALE = { timesAsMany: 5, rewritesEveryDays: 4 };
const POLL_MS = 150;
const READ_EVERY_MS = 20;
/** No outage that a run brings about lasts this long. */
const PATIENCE_MS = 240_000;

const snapshotFeed = { catalog: 'products', mode: 'snapshot', guards: { maxMissing: '100%' } };
const priceColumns = { sku: 'sku', title: 'title', price: 'price' };

/** Two of the feeds share a supplier, and so keep making each other's plans stale. */
const FEEDS = {
  acme: { ...snapshotFeed, supplier: 'acme', columns: priceColumns, approval: 'auto' },
  bolt: { ...snapshotFeed, supplier: 'bolt', columns: priceColumns, approval: 'auto', batchRows: 10 },
  cask: { ...snapshotFeed, supplier: 'cask', columns: priceColumns, batchRows: 25 },
  dune: { ...snapshotFeed, supplier: 'dune', columns: priceColumns },
  gale: { ...snapshotFeed, supplier: 'gale', columns: priceColumns, approval: 'auto' },
  acme_stock: {
    catalog: 'products',
    supplier: 'acme',
    mode: 'partial',
    operation: 'update',
    approval: 'auto',
    columns: { sku: 'sku', stock: 'stock' },
  },
};
type FeedName = keyof typeof FEEDS;

const CATALOG = {
  key: ['sku'],
  publishing: 'switch',
  publish: ['title', 'price', 'stock', 'note'],
  fields: {
    sku: { type: 'text' },
    title: { type: 'text', owner: 'shared' },
    price: { type: 'integer' },
    stock: { type: 'integer' },
    note: { type: 'text', owner: 'shop' },
  },
};

/** Tries again through outages, as a careful client does. A refusal is an answer, and is thrown. */
export async function persistently<T>(attempt: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(POLL_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if ((error instanceof ApiError && error.status < 500) || Date.now() > deadline) throw error;
    }
  }
}

/** The parts of an edit, as SQL. */
type EditSql = Record<'table' | 'field' | 'value' | 'where', string>;

/** One tenant's suppliers, approver and application, with the model of what they have done. */
export class Workload {
  readonly model = new Model();
  readonly tally = { imports: 0, retries: 0, stalePlans: 0, switches: 0, edits: 0, familyReads: 0 };
  readonly kits: Kits;
  readonly halfFamiliesSeen = new Set<string>();
  readonly table: string;
  private readonly files = new Map<FeedName, Map<string, Values>>();
  private readonly editing: Random;
  /** Edits must reach the model in the order in which they reach the table. */
  private readonly inTurn = pLimit(1);
  private readonly importing = new Set<Promise<void>>();
  private idling: Promise<unknown> | undefined;
  private lastValue = 0;

  constructor(
    readonly tenant: string,
    readonly api: () => Client,
    readonly database: Database,
    private readonly seed: number,
  ) {
    this.table = `feedwright_${tenant}.products`;
    this.kits = new Kits(`feedwright_${tenant}`);
    this.editing = randomOf(seed, `${tenant} edits`);
  }

  /** Defines the feeds and loads each supplier's first file. */
  async begin() {
    const text = JSON.stringify({
      catalogs: { products: CATALOG, ...KIT_CATALOGS },
      feeds: { ...FEEDS, ...KIT_FEEDS },
    });
    await this.api().call('POST /v1/definition', { text });
    await Promise.all(
      (['acme', 'bolt', 'cask', 'dune', 'gale'] as const).map((feed) => this.importNext(feed, 0)),
    );
  }

  /** Every feed sends one file after another, each at least once more, while the application reads. */
  async keepImporting(goOn: () => boolean) {
    const senders = [
      ...(Object.keys(FEEDS) as FeedName[]).map((feed) => (day: number) => this.importNext(feed, day)),
      ...(Object.keys(KIT_FEEDS) as KitFeed[]).map((feed) => (day: number) => this.importKits(feed, day)),
    ];
    let sending = true;
    const sent = Promise.all(
      senders.map(async (sendNext) => {
        for (let day = 1; day === 1 || goOn(); day++) {
          while (this.idling) await this.idling;
          const running = sendNext(day);
          this.importing.add(running);
          await running.finally(() => this.importing.delete(running));
        }
      }),
    );
    await Promise.all([sent.finally(() => (sending = false)), this.keepReading(() => sending)]);
  }

  private async keepReading(goOn: () => boolean) {
    for (; goOn(); await setTimeout(READ_EVERY_MS)) {
      for (const kit of await persistently(() => this.kits.halfFamilies(this.database)))
        this.halfFamiliesSeen.add(kit);
      this.tally.familyReads++;
    }
  }

  /** Runs `work` once the imports and edits under way have ended, and starts none until it has. */
  async whileIdle(work: () => Promise<void>) {
    const working = Promise.allSettled(this.importing).then(() => this.inTurn(work));
    this.idling = working.catch(() => undefined).then(() => (this.idling = undefined));
    await working;
  }

  /** A write with plain SQL. Its outcome is the same before, during and after any import. */
  editFromOutside() {
    return this.inTurn(() => this.edit(...this.nextEdit()));
  }

  /** The same through statements that no trigger sees. Two in a row would be found as one, so it waits. */
  editUnseen(statementsOf: (edit: EditSql) => string[]) {
    return this.inTurn(async () => {
      const [item, field, value] = this.nextEdit();
      await this.edit(item, field, value, statementsOf);
      const input = { catalog: 'products', supplier: item.supplier, key: [item.sku] };
      const isInHistory = async () =>
        (await persistently(() => this.api().call('GET /v1/catalogs/{catalog}/history', input))).items.some(
          ({ fields }) => fields.some((write) => write.new === value),
        );
      await until(isInHistory, `"${value}" of ${nameOf(item)} to be noticed`, PATIENCE_MS);
    });
  }

  /** An import would be rejected while the column is missing. */
  editRenamedColumn() {
    return this.whileIdle(() =>
      this.edit(...this.nextEdit(), ({ table, field, value, where }) => [
        `ALTER TABLE ${table} RENAME ${field} TO renamed`,
        `UPDATE ${table} SET renamed = ${value} WHERE ${where}`,
        `ALTER TABLE ${table} RENAME renamed TO ${field}`,
      ]),
    );
  }

  /** A file, changed and deactivated items and a new one, of all of which the model knows nothing. */
  async doWhatWillBeLost() {
    const name = `lost-${++this.lastValue}`;
    await this.send('acme_stock', name, Buffer.from(`sku,stock\n${skuOf(0)},-1\n`));
    await persistently(() =>
      this.database.run(`
        UPDATE ${this.table} SET note = '${name}', _active = sku LIKE '%1' WHERE sku LIKE 'A000_';
        INSERT INTO ${this.table} (_supplier, sku) VALUES ('bolt', '${name}') ON CONFLICT DO NOTHING`),
    );
  }

  private nextEdit(): [ModelItem, Field, string] {
    const { pick } = this.editing;
    return [
      pick([...this.model.items.values()]),
      pick(['title', 'note', 'note']),
      `edit ${++this.lastValue}`,
    ];
  }

  private async edit(item: ModelItem, field: Field, value: string, statementsOf = plainUpdate) {
    const where = `_supplier = '${item.supplier}' AND sku = '${item.sku}'`;
    for (const sql of statementsOf({ table: this.table, field, value: `'${value}'`, where }))
      await persistently(() => this.database.run(sql));
    this.model.edit(item, field, value);
    this.tally.edits++;
  }

  private async send(feed: FeedName | KitFeed, idempotencyKey: string, file: Buffer) {
    const { id } = await persistently(() =>
      this.api().call('POST /v1/feeds/{feed}/imports', { feed, file, idempotencyKey }),
    );
    await this.seeThrough(id);
  }

  private async importNext(feed: FeedName, day: number) {
    const { supplier, mode, columns } = FEEDS[feed];
    const random = randomOf(this.seed, `${this.tenant} ${feed} ${day}`);
    const snapshot = mode === 'snapshot';
    // The file must put this right, even if that item's line is the same as yesterday.
    if (snapshot && day > 0) await this.edit(random.pick(this.model.of(supplier)), 'price', `-${day}`);

    const rows = snapshot ? this.nextPrices(feed, day, random) : nextStock(day, random);
    const lines = [...rows].map(([sku, values]) => [sku, ...Object.values(values)].join());
    const file = Buffer.from(`${[Object.keys(columns).join(), ...lines].join('\n')}\n`);
    await this.send(feed, `day-${day}`, file);
    this.model.applyFile(supplier, rows, { snapshot });
    this.tally.imports++;
  }

  private async importKits(feed: KitFeed, day: number) {
    const random = randomOf(this.seed, `${this.tenant} ${feed} ${day}`);
    await this.send(feed, `day-${day}`, this.kits.nextFile(feed, day, random));
    this.tally.imports++;
  }

  private nextPrices(feed: FeedName, day: number, { chance }: Random) {
    const range = this.files.get(feed) ?? new Map<string, Values>();
    this.files.set(feed, range);
    const size = (FIRST_ITEMS + day) * (feed === 'gale' ? GALE.timesAsMany : 1);
    const rewrites = feed === 'gale' && day % GALE.rewritesEveryDays === 1;
    while (range.size < size) range.set(skuOf(range.size), { title: 'New', price: '0' });
    for (const values of range.values()) {
      if (chance(5)) values.title = `Day ${day}`;
      if (rewrites || chance(20)) values.price = String(day);
    }
    return new Map([...range].filter(() => day === 0 || chance(96)));
  }

  /** Does what the runbook tells a person to do, until the import is reconciled. */
  private async seeThrough(id: string) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(POLL_MS)) {
      const view = await persistently(() => this.api().call('GET /v1/imports/{id}', { id }));
      const { status, plan, holds, work } = view;
      if (status === 'reconciled' && view.publishing?.method === 'switch') this.tally.switches++;
      if (status === 'reconciled') return void (this.tally.stalePlans += view.staleCount);
      if (Date.now() > deadline) throw new Error(`Import ${id} does not end: ${JSON.stringify(view)}`);
      if (work) continue;
      if (status === 'planned' && plan && holds.length === 0) {
        const approval = { id, plan, confirm: [] };
        await persistently(() => this.api().call('POST /v1/imports/{id}/approve', approval)).catch(
          ifOvertaken,
        );
      } else if (['failed', 'partial', 'unresolved'].includes(status)) {
        await persistently(() => this.api().call('POST /v1/imports/{id}/retry', { id }));
        this.tally.retries++;
      } else {
        throw new Error(`Import ${id} ended as ${status}: ${JSON.stringify([holds, view.differences])}`);
      }
    }
  }
}

const plainUpdate = ({ table, field, value, where }: EditSql) => [
  `UPDATE ${table} SET ${field} = ${value} WHERE ${where}`,
];

const skuOf = (index: number) => `A${String(index).padStart(4, '0')}`;

function nextStock(day: number, { chance }: Random) {
  const skus = Array.from({ length: FIRST_ITEMS }, (_, index) => skuOf(index));
  const listed = skus.filter((_, index) => index === 0 || chance(20));
  return new Map<string, Values>(listed.map((sku) => [sku, { stock: String(day) }]));
}

/** An approval whose answer was lost is sent again, and by then the import may have moved on. */
function ifOvertaken(error: unknown) {
  if (!(error instanceof ApiError && ['plan.stale', 'import.wrong_status'].includes(error.code))) throw error;
}
