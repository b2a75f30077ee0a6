import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { openBlobStore } from '@feedwright/blobs';
import { deleteOldFiles } from '@feedwright/reconciler/retention/old-files';
import { useInstallation, type Shop } from '@feedwright/testing/installation';
import fc from 'fast-check';

const SEED = 20270104;
const ROWS = 900;
const installation = useInstallation();

const text = { type: 'text' };
const DEFINITION = {
  catalogs: {
    products: { key: ['handle'], fields: { handle: text, title: text, brand: text } },
    variants: {
      belongsTo: 'product',
      key: ['sku'],
      fields: { sku: text, product: { type: 'reference', to: 'products' }, stock: { type: 'integer' } },
    },
  },
  feeds: {
    acme: {
      catalog: 'products',
      mode: 'snapshot',
      onInvalid: 'skip',
      onDuplicate: 'merge',
      columns: { handle: 'Handle', title: 'Title', brand: 'Brand' },
      also: { variants: { columns: { sku: 'SKU', product: 'Handle', stock: 'Stock' } } },
    },
  },
};

/** A product has two rows, of which one gives its title and the other its brand. */
function row(n: number, { words = 'Plain', stock = '1' } = {}) {
  const cells = n % 2 ? ['', words] : [words, ''];
  return `P${n >> 1},${cells.join()},S${n},${stock},${'a column that nobody reads '.repeat(3)}`;
}

const place = fc.nat(ROWS - 50);
const anyEdit = fc.oneof(
  fc.tuple(place, fc.constantFrom('2', '3', 'many')).map(
    ([n, stock]) =>
      (rows: Map<number, string>) =>
        rows.set(n, row(n, { stock })),
  ),
  fc.tuple(place, fc.constantFrom('Other', '"two\nlines"', '"32"" wide"')).map(
    ([n, words]) =>
      (rows) =>
        rows.set(n, row(n, { words })),
  ),
  // Yesterday's line, inside a quoted cell.
  place.map((n) => (rows) => rows.set(n, row(n, { words: `"holds\n${row(n + 20)}\nmore"` }))),
  place.map((n) => (rows) => rows.set(n, `${row(n)}x\n`)),
  place.map((n) => (rows) => rows.delete(n)),
  fc.nat(9).map((n) => (rows) => rows.set(ROWS + n, row(ROWS + n))),
  fc.constant((rows) => [...rows.keys()].slice(0, 40).forEach((n) => rows.set(n, row(n)))),
);
const anyDay = fc.record({
  edits: fc.array(anyEdit, { maxLength: 12, size: 'max' }),
  reversed: fc.nat(3).map((n) => n === 0),
  lineBreak: fc.constantFrom('\n', '\n', '\n', '\n', '\n', '\r\n'),
  approved: fc.nat(3).map((n) => n > 0),
});

const folderOf = (id: string) => join(installation.blobFolder, 'imports', id);
const loseFiles = (id: string) => rm(folderOf(id), { recursive: true, force: true });
const original = async (shop: Shop, id: string) =>
  buffer((await shop.api.download('GET /v1/imports/{id}/file', { id })).body);

async function bytesOf(id: string) {
  const names = await readdir(folderOf(id), { recursive: true });
  const entries = await Promise.all(names.map((name) => stat(join(folderOf(id), name))));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

async function sweep() {
  const blobs = await openBlobStore({ kind: 'folder', folder: installation.blobFolder });
  await deleteOldFiles(installation.database, blobs, new Date(), new AbortController().signal);
}

async function planOf(shop: Shop, { id, status, counts, holds, problems }) {
  return { status, counts, holds, problems, changes: await shop.changes(id) };
}

test.each([
  ['plain text', (content: Buffer) => content, SEED],
  ['packed text', (content: Buffer) => gzipSync(content), SEED + 1],
])(
  'files of %s come back as sent and plan as if read cold, after retention and with a lost base',
  async (_name, pack, seed) => {
    const [warm, cold] = [await installation.shop(DEFINITION), await installation.shop(DEFINITION)];
    const rows = new Map(Array.from({ length: ROWS }, (_, n) => [n, row(n)]));
    const sent: { id: string; content: Buffer }[] = [];

    for (const [number, day] of fc.sample(anyDay, { seed, numRuns: 9 }).entries()) {
      for (const edit of day.edits) edit(rows);
      const lines = day.reversed ? [...rows.values()].reverse() : [...rows.values()];
      const content = pack(
        Buffer.from(['Handle,Title,Brand,SKU,Stock,Unused', ...lines, ''].join(day.lineBreak)),
      );
      if (number === 6)
        await Promise.all(
          sent
            .splice(0)
            .slice(0, -1)
            .map(({ id }) => loseFiles(id)),
        );

      const [ours, theirs] = await Promise.all([warm.send('acme', content), cold.send('acme', content)]);
      expect(ours.status).toBe('planned');
      expect(await planOf(warm, ours)).toEqual(await planOf(cold, theirs));
      const decide = (shop: Shop, view) =>
        day.approved || number === 0 ? shop.approve(view, ...view.holds) : shop.act('cancel', view.id);
      const ended = await Promise.all([decide(warm, ours), decide(cold, theirs)]);
      expect(['reconciled', 'cancelled']).toContain(ended[0].status);
      await loseFiles(theirs.id);

      sent.push({ id: ours.id, content });
      await sweep();
      expect((await original(warm, ours.id)).equals(content)).toBe(true);
    }
    expect(await warm.items()).toHaveLength((await cold.items()).length);
  },
);

test('a further day stores its change, can be read again, and keeps its chain only until the next one starts', async () => {
  const shop = await installation.shop(DEFINITION);
  const file = (stock: (n: number) => number) =>
    Buffer.from(
      [
        'Handle,Title,Brand,SKU,Stock,Unused',
        ...Array.from({ length: 4_000 }, (_, n) => row(n, { stock: String(stock(n)) })),
        '',
      ].join('\n'),
    );
  const first = await shop.import(
    'acme',
    file(() => 1),
  );
  const second = await shop.import(
    'acme',
    file((n) => (n % 100 ? 1 : 2)),
  );
  const content = file((n) => (n % 100 ? 1 : 3));
  const third = await shop.import('acme', content);
  expect(await bytesOf(third.id)).toBeLessThan((await bytesOf(first.id)) / 10);

  const again = await shop.approve(
    await shop.settled(shop.api.call('POST /v1/imports/{id}/reread', { id: third.id })),
  );
  await sweep();
  expect([again.status, (await original(shop, again.id)).equals(content)]).toEqual(['reconciled', true]);
  expect((await shop.act('reconcile', again.id)).status).toBe('reconciled');
  await expect(shop.act('reconcile', second.id)).rejects.toMatchObject({ code: 'data.expired' });

  // The first of these leaves most of the chain out of date, and so the second starts a new one.
  for (const stock of [4, 5]) {
    const planned = await shop.send(
      'acme',
      file(() => stock),
    );
    await shop.approve(planned, ...planned.holds);
  }
  await sweep();
  const kept = await readdir(join(installation.blobFolder, 'imports'));
  expect([first, second, third, again].filter(({ id }) => kept.includes(id))).toEqual([]);
});
