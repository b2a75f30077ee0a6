import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import type { ImportView } from '@feedwright/contracts';
import { csv, useInstallation, type Shop } from '@feedwright/testing/installation';
import { AFTER_FILES, SupplierModel, type Cells, type Effect, type Newer } from './catalog-model';

const SEED = Number(process.env.FEEDWRIGHT_TEST_SEED ?? 20270102);
const RUNS = Number(process.env.FEEDWRIGHT_TEST_RUNS ?? 2);
const SUPPLIERS = ['north', 'south'] as const;
const installation = useInstallation();

const lenient = { catalog: 'products', onInvalid: 'skip', onDuplicate: 'last' };
const definition = {
  catalogs: {
    products: {
      key: ['sku'],
      publish: ['title', 'price', 'stock'],
      fields: {
        sku: { type: 'text' },
        title: { type: 'text', owner: 'shared' },
        price: { type: 'integer' },
        stock: { type: 'integer' },
      },
    },
  },
  feeds: Object.fromEntries(
    SUPPLIERS.flatMap((supplier) => [
      [
        `${supplier}-snapshot`,
        { ...lenient, supplier, mode: 'snapshot', missing: { afterFiles: AFTER_FILES, set: { stock: 0 } } },
      ],
      [
        `${supplier}-partial`,
        { ...lenient, supplier, mode: 'partial', columns: { title: 'title', price: 'price' } },
      ],
    ]),
  ),
};

// Few values, so that lines repeat from file to file and the caches have something to get wrong.
const sku = fc.constantFrom('A', 'B', 'C', 'D', 'E');
const title = fc.constantFrom('Cable', 'Cable', 'Cable', 'Kabel', null);
const number = fc.constantFrom('1', '1', '1', '2', null);
const row = fc.record({
  sku,
  title,
  price: fc.oneof({ weight: 12, arbitrary: number }, fc.constant('bad')),
  stock: fc.constantFrom('5', '5', '5', '0'),
});
const action = fc.oneof(
  {
    weight: 7,
    arbitrary: fc.record({
      kind: fc.constantFrom('snapshot', 'snapshot', 'partial'),
      rows: fc.array(row, { minLength: 2, maxLength: 7 }),
      repeat: fc.boolean(),
      waits: fc.nat(4),
      caches: fc.nat(2),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: fc.constantFrom('override', 'sqlTitle'),
      sku,
      title: fc.constantFrom('Ours', 'Cable', null),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constantFrom('clear', 'sqlPrice', 'sqlToggle', 'sqlInsertOrDelete'),
      sku,
    }),
  },
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom('undo', 'approveWaiting'), back: fc.nat(3) }) },
);
const history = fc.array(fc.tuple(fc.constantFrom('north', 'north', 'north', 'south'), action), {
  minLength: 30,
  maxLength: 40,
});
type Action = typeof action extends fc.Arbitrary<infer Generated> ? Generated : never;
type FileAction = Extract<Action, { rows: unknown }>;

/** One supplier in the product and in the model, side by side. */
class Twins {
  readonly model = new SupplierModel();
  private readonly applied: { id: string; effect: Effect; undoes?: string }[] = [];
  /** In the order in which they were sent. */
  private readonly files: { id: string; cells: Map<string, Cells | 'invalid'> }[] = [];
  private readonly lastRows: Record<string, FileAction['rows']> = {};
  private waiting: { planned: ImportView; act: () => Effect }[] = [];

  constructor(
    private readonly shop: Shop,
    private readonly supplier: string,
  ) {}

  async perform(action: Action) {
    const { shop, model, supplier } = this;
    if ('rows' in action) return this.sendFile(action);
    if ('back' in action) {
      if (action.kind === 'approveWaiting') {
        const [next] = this.waiting.splice(0, 1);
        return next && this.apply(next.planned, next.act);
      }
      const undone = this.applied.at(-1 - action.back);
      return (
        undone && this.apply(await shop.act('undo', undone.id), () => model.undo(undone.effect), undone.id)
      );
    }

    const { sku, kind } = action;
    const item = structuredClone(model.items.get(sku));
    const update = (set: string, values: unknown[] = []) =>
      shop.rows(`UPDATE ${shop.table} SET ${set} WHERE sku = '${sku}' AND _supplier = '${supplier}'`, values);
    if (!item) {
      await shop.sql(`INSERT INTO ${shop.table} VALUES ('${sku}', 'Kabel', 7, 7, '${supplier}')`);
      model.write(sku, {
        values: { title: 'Kabel', price: '7', stock: '7' },
        unclaimed: true,
        active: true,
        absent: 0,
      });
    } else if ('title' in action) {
      const act = () => model.setTitle(sku, action.title, kind === 'override');
      if (kind === 'override')
        this.applied.push({
          id: (await shop.override(sku, 'title', action.title, supplier)).id,
          effect: act(),
        });
      else if (item.values.title !== action.title) await update('title = $1', [action.title]).then(act);
    } else if (kind === 'clear') {
      await this.apply(await shop.clearOverrides({ supplier, key: [sku] }), () => model.clearTitle(sku));
    } else if (kind === 'sqlInsertOrDelete') {
      await shop.sql(`DELETE FROM ${shop.table} WHERE sku = '${sku}' AND _supplier = '${supplier}'`);
      model.write(sku, undefined);
    } else {
      await update(kind === 'sqlPrice' ? 'price = 9' : '_active = NOT _active');
      model.write(
        sku,
        kind === 'sqlPrice'
          ? { ...item, values: { ...item.values, price: '9' } }
          : { ...item, active: !item.active },
      );
    }
  }

  private async sendFile({ kind, repeat, waits, caches, rows: fresh }: FileAction) {
    const rows = (this.lastRows[kind] =
      repeat && this.lastRows[kind] ? [...this.lastRows[kind].slice(1), fresh[0]!] : fresh);
    const content = csv(
      'sku,title,price,stock',
      ...rows.map((row) => [row.sku, row.title, row.price, row.stock].join()),
    );
    const cells = new Map<string, Cells | 'invalid'>(
      rows.map(({ sku, title, price, stock }) => [
        sku,
        price === 'bad' ? 'invalid' : kind === 'snapshot' ? { title, price, stock } : { title, price },
      ]),
    );
    const send = () => this.shop.send(`${this.supplier}-${kind}`, content);

    const isOwn = ({ planned }: { planned: ImportView }) => planned.feed?.endsWith(kind);
    // A partial file waits for the one before it, and a snapshot supersedes it.
    if (kind === 'partial')
      for (const { planned, act } of this.waiting.filter(isOwn)) await this.apply(planned, act);
    this.waiting = this.waiting.filter((waiting) => !isOwn(waiting));

    // Each supersedes the one before, so the last is applied.
    const ways = [send, () => withoutComparisonMemory(send), () => withCachesDeleted(send)];
    const plans = [];
    for (const way of kind === 'partial'
      ? [...ways.slice(caches), ...ways.slice(0, caches)]
      : [...ways, send])
      plans.push(await way());
    const planned = plans.at(-1)!;
    expect(plans.map(({ status, plan }) => [status, plan])).toEqual(
      plans.map(() => ['planned', planned.plan]),
    );
    const place = this.files.push({ id: planned.id, cells });
    const act = () => this.model[kind as 'snapshot' | 'partial'](cells, this.saidAfter(place));
    if (waits === 0) this.waiting.push({ planned, act });
    else await this.apply(planned, act);
  }

  private saidAfter(place: number): Newer {
    const stands = (id: string): boolean =>
      !this.applied.some((other) => other.undoes === id && stands(other.id));
    return (sku, part) =>
      this.files.slice(place).some(({ id, cells }) => {
        const effect = stands(id) && this.applied.find((applied) => applied.id === id)?.effect;
        if (!effect) return false;
        const [row, toggled] = [cells.get(sku), effect.get(sku)?.parts.has('active') ?? false];
        if (part === 'active') return toggled;
        if (row === undefined) return toggled && part === 'stock';
        return row !== 'invalid' && Boolean(row[part as keyof Cells]);
      });
  }

  /** A stale plan must change nothing until its successor is approved, and then do what its counts say. */
  private async apply(planned: ImportView, act: () => Effect, undoes?: string) {
    const before = await this.shop.items();
    let view = await this.shop.approve(planned, ...planned.holds);
    if (view.status === 'planned') {
      expect(await this.shop.items()).toEqual(before);
      view = await this.shop.approve(view, ...view.holds);
    }
    expect(view).toMatchObject({ status: 'reconciled' });
    const { added, changed, reactivated, deactivated } = view.counts;
    const events = (await this.shop.events()).filter(({ data }) => data.importId === view.id);
    const count = (kind: string) => events.filter(({ type }) => type === `feedwright.item.${kind}.v1`).length;
    expect(['added', 'changed', 'reactivated', 'deactivated'].map(count)).toEqual([
      added,
      changed,
      reactivated,
      deactivated,
    ]);
    this.applied.push({ id: view.id, effect: act(), undoes });
  }
}

async function withoutComparisonMemory<T>(work: () => Promise<T>) {
  const { database } = installation;
  const memory = await database.tuples(
    'SELECT import_id, accepted FROM feedwright.applied_files WHERE accepted IS NOT NULL',
  );
  await database.run('UPDATE feedwright.applied_files SET accepted = NULL WHERE accepted IS NOT NULL');
  const result = await work();
  for (const values of memory)
    await database.run('UPDATE feedwright.applied_files SET accepted = $2 WHERE import_id = $1', values);
  return result;
}

async function withCachesDeleted(send: () => Promise<ImportView>) {
  const [folder, aside] = [join(installation.blobFolder, 'imports'), join(installation.blobFolder, 'aside')];
  await rename(folder, aside);
  const view = await send();
  await rename(join(folder, view.id), join(aside, view.id));
  await rename(aside, folder);
  return view;
}

async function expectAgreement(shop: Shop, twins: Record<string, Twins>) {
  const modelled = SUPPLIERS.flatMap((supplier) =>
    [...twins[supplier]!.model.items].sort().map(([sku, item]) => ({ supplier, sku, ...item })),
  );
  const items = await shop.items();
  const text = (value: unknown) => (value === null ? null : String(value));
  expect(
    items.map(({ _supplier, sku, title, price, stock, _active }) => [
      _supplier,
      sku,
      title,
      text(price),
      text(stock),
      _active,
    ]),
  ).toEqual(
    modelled.map(({ supplier, sku, values, active }) => [
      supplier,
      sku,
      values.title,
      values.price,
      values.stock,
      active,
    ]),
  );
  expect(
    (await shop.overrides()).map(({ supplier, key, supplierValue }) => [supplier, key.sku, supplierValue]),
  ).toEqual(modelled.flatMap(({ supplier, sku, hidden }) => (hidden ? [[supplier, sku, hidden.title]] : [])));

  const replica = new Map<string, Record<string, unknown>>();
  for (const { type, data } of await shop.events()) {
    const name = `${data.supplier} ${data.key.sku}`;
    const known = replica.get(name);
    expect(data.version).toBe(Number(known?._version ?? 0) + 1);
    const _active = type.includes('.changed.') ? known?._active : !type.includes('.deactivated.');
    replica.set(name, {
      ...data.key,
      ...data.values,
      _supplier: data.supplier,
      _active,
      _version: data.version,
    });
  }
  for (const item of items) expect(replica.get(`${item._supplier} ${item.sku}`)).toEqual(item);
  expect([...replica.values()].filter(({ _active }) => _active)).toHaveLength(
    items.filter(({ _active }) => _active).length,
  );
}

test(
  `after every step of a random history the table equals the model and a replica, whatever the caches (seed ${SEED})`,
  async () => {
    const property = fc.asyncProperty(history, async (steps) => {
      const shop = await installation.shop(definition);
      const twins = Object.fromEntries(SUPPLIERS.map((supplier) => [supplier, new Twins(shop, supplier)]));
      for (const [index, [supplier, action]] of steps.entries()) {
        try {
          await twins[supplier]!.perform(action);
          await expectAgreement(shop, twins);
        } catch (error) {
          throw new Error(`Step ${index}, ${JSON.stringify(action)}: ${(error as Error).message}`, {
            cause: error,
          });
        }
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
  60_000 * RUNS,
);
