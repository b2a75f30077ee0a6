import { buffer } from 'node:stream/consumers';
import { linesOf, textOf } from '@feedwright/client';
import { until } from '@feedwright/testing/until';
import {
  approved,
  csv,
  DEFINITION,
  downloaded,
  imported,
  jsonLines,
  previewed,
  serve,
  type Served,
} from './serve';

let server: Served;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());

const catalog = 'products';

describe('definitions', () => {
  test("are tried with the corrections of the import that is named, but not with those of a feed's last", async () => {
    const admin = await server.tenant('corrected');
    const rejected = await previewed(admin, csv('A,Apple,free'));
    const corrections = [{ kind: 'cell' as const, row: 2, field: 'price', value: '1' }];
    const { id } = await admin.call('POST /v1/imports/{id}/corrections', { id: rejected.id, corrections });
    const trial = { text: DEFINITION, dryRun: true, rehearse: ['acme'] };
    for (const [rehearseOn, outcome] of [
      [id, 'planned'],
      [undefined, 'rejected'],
    ])
      expect((await admin.call('POST /v1/definition', { ...trial, rehearseOn })).rehearsals).toMatchObject([
        { outcome },
      ]);
  });

  test('are tried on an upload or on an earlier import, and nothing is kept', async () => {
    const admin = await server.tenant('trial');
    const { id } = await imported(admin, csv('A,Apple,1', 'B,Pear,2'));
    await previewed(admin, csv('A,Apple,1', 'B,Pear,2', 'C,Plum,3'));
    const text = `feeds: { acme: { catalog: products, mode: snapshot, inputs: { cost: { from: price, type: decimal } },
      columns: { title: { value: Äpfel }, price: { compute: cost * 2 } } } }`;
    const upload = (file: Buffer, definitionBytes = Buffer.byteLength(text)) =>
      admin.call('POST /v1/rehearsals', { file: Buffer.concat([Buffer.from(text), file]), definitionBytes });

    expect((await upload(csv('A,Apple,4'))).rehearsals).toMatchObject([
      {
        file: { importId: null },
        counts: { changed: 1, missing: 1 },
        records: [{ row: 2, values: { sku: 'A', title: 'Äpfel', price: '8.00' }, cells: { cost: '4' } }],
      },
    ]);
    await expect(upload(csv(), 5_000)).rejects.toMatchObject({ code: 'request.invalid' });
    const earlier = await admin.call('POST /v1/definition', {
      text,
      dryRun: true,
      rehearse: ['acme'],
      rehearseOn: id,
    });
    expect(earlier.rehearsals).toMatchObject([{ file: { importId: id }, counts: { records: 2 } }]);
    await expect(
      admin.call('POST /v1/definition/check', { text: text.replace('* 2', '* tax') }),
    ).rejects.toMatchObject({
      mistakes: [{ line: 2, path: ['feeds', 'acme', 'columns', 'price', 'compute'] }],
    });
    expect((await admin.call('GET /v1/feeds', {})).items[0]).toMatchObject({
      version: 1,
      recentImports: [{}, {}],
    });
  });

  test('merge with what is stored, and read back as text that changes nothing', async () => {
    const admin = await server.tenant('merge');
    const define = async (text, dryRun = false) =>
      (await admin.call('POST /v1/definition', { text, dryRun })).defined;
    const third = 'feeds:\n  core:\n    catalog: products\n    mode: partial';

    expect(await define(third, true)).toMatchObject([{ name: 'core', version: 1, changed: true }]);
    expect((await admin.call('GET /v1/feeds', {})).items).toHaveLength(2);
    await define(third);
    await expect(define(third.replace('partial', 'snapshot\n    supplier: acme'))).rejects.toThrow(
      /line 4: .*already the snapshot feed/,
    );

    const again = await define(await downloaded(admin, 'GET /v1/definition', {}));
    expect(again.map(({ name, changed }) => [name, changed])).toEqual(
      ['products', 'acme', 'bolt', 'core'].map((name) => [name, false]),
    );
    const authors = await server.database.rows(
      `SELECT actor->>'name' AS name FROM feedwright.definition_versions WHERE tenant = 'merge'`,
    );
    expect(authors).toEqual(Array(4).fill({ name: 'admin-of-merge' }));
  });

  test('are drafted from a file in any encoding, and the draft imports that file', async () => {
    const admin = server.clientOf((await server.tokenOf('draft', 'admin')).token);
    const file = Buffer.from(
      'Artikel;Bezeichnung;Preis\n007;Käse für große Brötchen;1,50\n008;Süße Äpfel und Nüsse;2,25\n',
      'latin1',
    );
    const { yaml, definition, sample } = await admin.call('POST /v1/drafts', {
      file,
      fileName: 'preise.csv',
      key: ['Artikel'],
    });
    expect(sample).toMatchObject({
      delimiter: ';',
      rows: [['007', 'Käse für große Brötchen', '1,50'], expect.anything()],
    });
    await admin.call('POST /v1/definition', { text: yaml });
    expect(await imported(admin, file, Object.keys(definition.feeds)[0])).toMatchObject({
      status: 'reconciled',
      counts: { added: 2 },
    });
    await expect(admin.call('POST /v1/drafts', { file: Buffer.alloc(0) })).rejects.toMatchObject({
      code: 'file.unreadable',
    });
  });

  test('find a DOS code page and a backslash before quotes', async () => {
    const admin = await server.tenant('guesses');
    const file = Buffer.from('sku;name;price\nA1;"T\x81r 30\\" breit";1,50\nA2;Fl\x84che;2,50\n', 'latin1');
    const { definition, sample } = await admin.call('POST /v1/drafts', { file });
    expect(definition.feeds.upload.file).toEqual({ encoding: 'cp850', escape: '\\' });
    expect(sample.rows[0]).toEqual(['A1', 'Tür 30" breit', '1,50']);
  });

  test("suggest columns by a field's name and by what other feeds call it", async () => {
    const admin = await server.tenant('suggest');
    await admin.call('POST /v1/definition', {
      text: 'feeds: { bolt: { catalog: products, mode: partial, columns: { sku: Art.-Nr., price: Preis } } }',
    });
    const file = Buffer.from('Art Nr,Product title,Colour,PRICE,Old price\nA,Apple,red,1,2\n');
    expect((await admin.call('POST /v1/drafts', { file, catalog })).matches).toEqual([
      { field: 'sku', header: 'Art Nr', exact: true },
      { field: 'price', header: 'PRICE', exact: true },
      { field: 'title', header: 'Product title', exact: false },
    ]);
  });

  test("give a template with the feed's columns, and a JSON Schema", async () => {
    const admin = await server.tenant('template');
    const { fileName, body } = await admin.download('GET /v1/feeds/{feed}/template', { feed: 'bolt' });
    expect(fileName).toBe('bolt-template-v1.xlsx');
    expect(
      (await admin.call('POST /v1/drafts', { file: await buffer(body), sheet: 'Items' })).sample.headers,
    ).toEqual(['sku', 'title', 'price']);
    expect(await admin.call('GET /v1/definition/schema', {})).toHaveProperty('properties.feeds');
  });

  test('of existing tables are for the operator alone', async () => {
    await server.database.run(
      'CREATE TABLE public.shop (sku text PRIMARY KEY, cost numeric); CREATE TABLE public.brands (id int, code text)',
    );
    const admin = server.clientOf((await server.tokenOf('default', 'admin')).token);
    const bound = (more = '') =>
      `catalogs: { shop: { table: { name: public.shop, supplier: acme }, key: [sku], fields: { sku: { type: text }${more} } } }`;
    const lookup = DEFINITION.replace(
      'title: { type: text,',
      'title: { type: reference, to: { table: public.brands, match: code },',
    );
    const forbidden = { status: 403, code: 'access.forbidden' };

    await expect(admin.call('POST /v1/definition', { text: bound() })).rejects.toMatchObject(forbidden);
    await expect(admin.call('POST /v1/definition', { text: lookup })).rejects.toMatchObject(forbidden);
    const { defined } = await server.operator.call('POST /v1/definition', { text: bound() });
    expect(defined[0].sql.join()).toContain('TRIGGER');
    await admin.call('POST /v1/definition', { text: bound() });
    await expect(
      admin.call('POST /v1/definition', { text: bound(', cost: { type: decimal }') }),
    ).rejects.toMatchObject(forbidden);

    await server.operator.call('POST /v1/catalogs/{catalog}/release', { catalog: 'shop' });
    const triggers = () =>
      server.database.rows(`SELECT FROM pg_trigger WHERE tgrelid = 'public.shop'::regclass`);
    expect(await triggers()).toEqual([]);
    await admin.call('POST /v1/definition', { text: bound() });
    expect(await triggers()).toEqual([]);
  });
});

describe('a catalog', () => {
  test.each(['csv', 'xlsx'] as const)('exported as %s imports back unchanged', async (format) => {
    const admin = await server.tenant(`export-${format}`);
    await imported(admin, csv('007,=1+1,1.5', 'B,"Two\nlines, ""quoted""",2'));
    const { body, fileName } = await admin.download('GET /v1/catalogs/{catalog}/export', { catalog, format });
    expect(fileName).toBe(`products.${format}`);
    expect((await previewed(admin, await buffer(body))).counts).toMatchObject({ records: 2, unchanged: 2 });
  });

  test("goes on from an export's cursor with no gap, plain SQL writes included", async () => {
    const admin = await server.tenant('follow');
    await imported(admin, csv('A,Apple,1'));
    const { cursor, body } = await admin.download('GET /v1/catalogs/{catalog}/export', {
      catalog,
      format: 'jsonl',
    });
    expect(await textOf(body)).toBe(
      '{"sku":"A","title":"Apple","price":"1.00","_supplier":"acme","_active":true,"_version":1}\n',
    );

    await server.database.run('UPDATE feedwright_follow.products SET price = 2');
    const following = await admin.download('GET /v1/catalogs/{catalog}/events', {
      catalog,
      after: cursor,
      follow: true,
    });
    const prices = [];
    for await (const line of linesOf(following.body)) {
      if (prices.push(JSON.parse(line).data.values.price) === 2) break;
      await imported(admin, csv('A,Apple,3'));
    }
    expect(prices).toEqual(['2.00', '3.00']);
    expect(jsonLines(await downloaded(admin, 'GET /v1/catalogs/{catalog}/events', { catalog }))).toHaveLength(
      3,
    );
    await expect(
      admin.download('GET /v1/catalogs/{catalog}/events', { catalog, after: 'x' }),
    ).rejects.toMatchObject({ status: 400 });
  });

  test('frees the snapshot of every export, read to its end or not', async () => {
    const admin = await server.tenant('leave');
    await imported(admin, csv(...Array.from({ length: 8_000 }, (_, n) => `${n},${'x'.repeat(500)},1`)));
    for (let round = 0; round < 8; round++) {
      const leaving = new AbortController();
      await admin.download('GET /v1/catalogs/{catalog}/export', { catalog }, { signal: leaving.signal });
      leaving.abort();
    }
    expect(
      jsonLines(await downloaded(admin, 'GET /v1/catalogs/{catalog}/export', { catalog, format: 'jsonl' })),
    ).toHaveLength(8_000);
    const open = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'`;
    await until(async () => (await server.database.rows(open)).length === 0, 'the snapshots to close');
  });

  test('keeps an override through an import, and shows it in search, history and the worklist', async () => {
    const admin = await server.tenant('override');
    const item = { catalog, supplier: 'acme', key: ['A'] };
    const set = (field, value) =>
      admin.call('POST /v1/catalogs/{catalog}/overrides', { ...item, field, value });
    const search = async (search) =>
      (await admin.call('GET /v1/catalogs/{catalog}/items', { catalog, search })).items;
    await imported(admin, csv('A,Apple,1', 'B,Bean,1'));
    await expect(set('price', 'dear')).rejects.toMatchObject({ status: 400 });
    await expect(set('colour', 'red')).rejects.toThrow('no field "colour"');

    await approved(admin, await set('title', 'Red apple'));
    await imported(admin, csv('A,Green apple,1', 'B,Bean,1'));
    expect(await search('red')).toMatchObject([
      { key: ['A'], values: { title: 'Red apple' }, overridden: ['title'] },
    ]);
    expect(await admin.call('GET /v1/catalogs/{catalog}/item', item)).toEqual({
      ...(await search('red'))[0],
      overrides: [{ field: 'title', supplierValue: 'Green apple', supplierChanged: true }],
    });
    await expect(
      admin.call('GET /v1/catalogs/{catalog}/item', { ...item, key: ['Z'] }),
    ).rejects.toMatchObject({ status: 404 });
    const worklist = await admin.call('GET /v1/catalogs/{catalog}/overrides', {
      catalog,
      supplierChanged: true,
    });
    expect(worklist.items).toMatchObject([{ value: 'Red apple', supplierValue: 'Green apple' }]);

    await approved(
      admin,
      await admin.call('POST /v1/catalogs/{catalog}/overrides/clear', { catalog, supplier: 'acme' }),
    );
    expect(await search('green')).toMatchObject([{ overridden: [] }]);
    const history = await admin.call('GET /v1/catalogs/{catalog}/history', item);
    expect(history.items.map(({ source }) => source)).toEqual(['override', 'file', 'override', 'file']);
  });

  test('takes a composite key in parts or with commas', async () => {
    const admin = server.clientOf((await server.tokenOf('composite', 'admin')).token);
    await admin.call('POST /v1/definition', {
      text: DEFINITION.replace('key: [sku]', 'key: [sku, title]').replace(', owner: shared', ''),
    });
    await imported(admin, csv('A,Apple,1'));
    const history = async (...key) =>
      (await admin.call('GET /v1/catalogs/{catalog}/history', { catalog, supplier: 'acme', key })).items;
    expect(await history('A', 'Apple')).toHaveLength(1);
    expect(await history('A,Apple')).toHaveLength(1);
    await expect(history('A')).rejects.toThrow('sku, title');
  });
});
