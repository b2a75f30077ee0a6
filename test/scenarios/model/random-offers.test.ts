import type { ImportView } from '@feedwright/contracts';
import { readSettings, startHost, type Host } from '@feedwright/host';
import { createInstallation, type Installation } from '@feedwright/testing/cli';
import { gtin, offersDefinition, SUPPLIERS } from '@feedwright/testing/offers';
import { testLog } from '@feedwright/testing/postgres';
import { Replica } from '@feedwright/testing/replica';
import { csv, shopOf } from '@feedwright/testing/shop';
import { until } from '@feedwright/testing/until';
import { randomOf } from '../../chaos/random';
import { money, productsOf, withoutZeros, type ModelOffer } from './offers-model';

const SEED = Number(process.env.FEEDWRIGHT_TEST_SEED ?? 20270104);
const ROUNDS = Number(process.env.FEEDWRIGHT_TEST_RUNS ?? 2);
const OFFERS_PER_SUPPLIER = 6;
const GTINS = [1, 2, 3, 4, 5, 6, 7].map(gtin);
const PROCESSES = ['fetcher', 'parser,validator,differ,applier,reconciler,relay'];
const ENDED = ['reconciled', 'mismatched', 'rejected', 'failed'];

let installation: Installation;
let front: Host;
beforeAll(async () => {
  installation = await createInstallation();
  front = await startHost(readSettings(installation.env), { services: [], log: testLog });
});
afterAll(async () => {
  await front.stop();
  await installation.remove();
});

test(
  `products follow their offers through imports, edits, SQL, renames and killed services (seed ${SEED})`,
  async () => {
    const { below, chance, pick, shuffle } = randomOf(SEED, 'offers');
    const shop = shopOf(await front.client('shop'), front.database, 'shop');
    const { api } = shop;
    const table = 'public.offers';
    await shop.sql(`
    CREATE TABLE ${table} (
      id serial PRIMARY KEY, seller text NOT NULL, sku text NOT NULL, gtin text, title text, cost numeric(9,2),
      stock integer, pack integer, live boolean NOT NULL DEFAULT true, UNIQUE (seller, sku))`);
    const own = { name: table, idColumn: 'id', supplierColumn: 'seller', activeColumn: 'live' };
    await shop.define(
      offersDefinition(
        {},
        { catalog: { table: own, identifyBy: 'gtin' }, suppliers: { previousKey: 'was' } },
      ),
    );

    const serve = (only: string) => installation.start(['serve', '--json', '--only', only]);
    const running = PROCESSES.map(serve);
    async function kill(which: number) {
      await until(() => running[which]!.stdout.endsWith('\n'), 'the service');
      await running[which]!.stop('SIGKILL');
      running[which] = serve(PROCESSES[which]!);
    }

    /** Approves it, and again if a merge has moved the catalog meanwhile. */
    async function apply(started: Promise<ImportView>, meanwhile?: () => Promise<void>) {
      const { id } = await started;
      const ended = await until(async () => {
        const view = await shop.show(id);
        if (view.status !== 'planned') return ENDED.includes(view.status) && view;
        await api.call('POST /v1/imports/{id}/approve', { id, plan: view.plan!, confirm: view.holds });
        await meanwhile?.();
        meanwhile = undefined;
        return false;
      }, 'the import');
      expect(ended).toMatchObject({ status: 'reconciled' });
      return ended;
    }

    // Few values, so that offers tie, products run out of offers, and old values return.
    let serial = 0;
    // Ties go to the key, so a rename can change the winner.
    const newSku = () => `${pick(['A', 'Z'])}${++serial}`;
    const anyGtin = () => (chance(10) ? null : pick(['', '0']) + pick(GTINS));
    const anyValues = () => ({
      gtin: anyGtin(),
      title: pick(['Tea', 'Cup', 'Pot', null]),
      cents: pick([405, 405, 500, 999]),
      stock: pick([0, 0, 1, 7]),
      pack: pick([6, 12, null]),
    });
    const newOffer = (supplier: string) => ({ supplier, sku: newSku(), active: true, ...anyValues() });
    const offers: ModelOffer[] = SUPPLIERS.flatMap((supplier) =>
      Array.from({ length: OFFERS_PER_SUPPLIER }, () => newOffer(supplier)),
    );
    const editedTitles = new Map<string, string>();
    const offersOf = (supplier: string) => offers.filter((offer) => offer.supplier === supplier);
    const anActiveOffer = () => pick(offers.filter(({ active }) => active));
    const where = ({ supplier, sku }: ModelOffer) => `WHERE (seller, sku) = ('${supplier}', '${sku}')`;
    const update = (offer: ModelOffer, field: string, value: unknown) =>
      front.database.run(`UPDATE ${table} SET ${field} = $1 ${where(offer)}`, [value]);

    function send(
      supplier: string,
      { meanwhile = undefined as (() => Promise<void>) | undefined, was = new Map() } = {},
    ) {
      const rows = offersOf(supplier)
        .filter(({ active }) => active)
        .map(({ sku, gtin, title, cents, stock, pack }) =>
          [sku, gtin, title, money(cents), stock, pack, was.get(sku)].join(),
        );
      const file = Buffer.from(csv('sku,gtin,title,cost,stock,pack,was', ...shuffle(rows)));
      return apply(api.call('POST /v1/feeds/{feed}/imports', { feed: supplier, file }), meanwhile);
    }
    function nextFile(meanwhile?: () => Promise<void>) {
      const supplier = pick(SUPPLIERS);
      offersOf(supplier).forEach((offer, place) => {
        offer.active = place === 0 || chance(70);
        if (offer.active && chance(40)) Object.assign(offer, anyValues());
      });
      return send(supplier, { meanwhile });
    }
    const override = (catalog: string, supplier: string, key: string, field: string, value: string) =>
      apply(
        api.call('POST /v1/catalogs/{catalog}/overrides', { catalog, supplier, key: [key], field, value }),
      );

    const actions: Record<string, (offer: ModelOffer) => Promise<unknown>> = {
      file: () => nextFile(),
      'file, and a kill as it is applied': () => nextFile(() => kill(1)),
      'edit of an offer': (offer) =>
        override('offers', offer.supplier, offer.sku, 'cost', money((offer.editedCents = 100 + ++serial))),
      async 'edit of a product'() {
        const { gtin } = pick(await shop.items());
        editedTitles.set(withoutZeros(gtin as string), `Ours ${++serial}`);
        await override('products', 'best', gtin as string, 'title', `Ours ${serial}`);
      },
      'cost by SQL': (offer) => update(offer, 'cost', money((offer.editedCents = 600 + ++serial))),
      'GTIN by SQL': (offer) => update(offer, 'gtin', (offer.gtin = anyGtin())),
      async 'stock by SQL, and a kill of the fetcher'(offer) {
        await update(offer, 'stock', (offer.stock = offer.stock ? 0 : 3));
        await kill(0);
      },
      async 'stock by SQL, and a kill in its merge'(offer) {
        await update(offer, 'stock', ++offer.stock);
        await until(async () => (await isMerging()) || !(await isPending()), 'the merge');
        await kill(below(PROCESSES.length));
      },
      async 'rename by hand'(offer) {
        const request = {
          catalog: 'offers',
          supplier: offer.supplier,
          key: [offer.sku],
          to: [(offer.sku = newSku())],
        };
        await apply(api.call('POST /v1/catalogs/{catalog}/renames', request));
      },
      async 'two keys swap, as previousKey says'(offer) {
        const other = offersOf(offer.supplier).find((one) => one !== offer)!;
        [offer.sku, other.sku, other.active] = [other.sku, offer.sku, true];
        const was = new Map([
          [offer.sku, other.sku],
          [other.sku, offer.sku],
        ]);
        expect((await send(offer.supplier, { was })).counts).toMatchObject({ renamed: 2 });
      },
      async 'a new key, which identifyBy finds'(offer) {
        const isFree = (gtin: string) => offersOf(offer.supplier).every((one) => !one.gtin?.endsWith(gtin));
        await update(offer, 'gtin', (offer.gtin = GTINS.find(isFree)!));
        offer.sku = newSku();
        expect((await send(offer.supplier)).counts).toMatchObject({ renamed: 1 });
      },
      async 'key by SQL'(offer) {
        const sku = newSku();
        await update(offer, 'sku', sku);
        offer.sku = sku;
      },
      async 'DELETE and INSERT'(offer) {
        const added = (offers[offers.indexOf(offer)] = {
          ...newOffer(offer.supplier),
          editedCents: 700 + serial,
        });
        await front.database.run(`DELETE FROM ${table} ${where(offer)}`);
        await front.database.run(
          `INSERT INTO ${table} (seller, sku, gtin, title, stock, pack, cost) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
          [
            added.supplier,
            added.sku,
            added.gtin,
            added.title,
            added.stock,
            added.pack,
            money(added.editedCents),
          ],
        );
      },
    };

    const merges = async () => (await api.call('GET /v1/imports', { feed: 'best', limit: 1000 })).items;
    const isMerging = async () => (await merges()).some(({ status }) => !ENDED.includes(status));
    async function isPending() {
      for (const key of GTINS)
        if ((await api.call('GET /v1/feeds/{feed}/offers', { feed: 'best', key: [key] })).pending)
          return true;
      return false;
    }

    for (const supplier of SUPPLIERS) await send(supplier);
    await until(async () => (await shop.items()).length > 0, 'the first merge');
    for (let round = 0; round < ROUNDS; round++) {
      for (const act of shuffle(Object.values(actions))) await act(anActiveOffer());
      await until(async () => !(await isPending()) && !(await isMerging()), 'the last merge');

      const items = (await shop.items()).map(({ gtin, _active, _supplier, _version, ...values }) => ({
        gtin: gtin as string,
        active: _active,
        values,
      }));
      const onSale = items
        .filter(({ active }) => active)
        .map(({ gtin, values }) => [withoutZeros(gtin), values]);
      expect(Object.fromEntries(onSale)).toEqual(productsOf(offers, editedTitles));
      expect(new Set(items.map(({ gtin }) => withoutZeros(gtin))).size).toBe(items.length);
      const { items: copies } = new Replica(await shop.events());
      expect(
        Object.fromEntries([...copies].map(([name, { active, values }]) => [name, { active, values }])),
      ).toEqual(Object.fromEntries(items.map(({ gtin, ...item }) => [`best ${gtin}`, item])));
    }
    expect(new Set((await merges()).map(({ status }) => status))).toEqual(new Set(['reconciled']));
  },
  ROUNDS * 60_000,
);
