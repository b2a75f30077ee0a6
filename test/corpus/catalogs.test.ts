import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { feedSpec, useReading } from '@feedwright/testing/reading';

const corpus = process.env.FEEDWRIGHT_CORPUS;
const text = { type: 'text' };
const FIELDS = { sku: text, dose: text, pack: text, title: text, price: { type: 'decimal', scale: 2 } };

(corpus ? describe : describe.skip)('a real price list', () => {
  const { read } = useReading();

  /** Also holds the file's header row and number of records against the corpus's manifest. */
  async function readCatalog(name: string, feed: object, key = ['sku']) {
    const [columns, ...entries] = readFileSync(join(corpus!, 'MANIFEST.tsv'), 'utf8')
      .split('\n')
      .map((line) => line.split('\t'));
    const entry = entries.find(([file]) => file === `catalogs/${name}`)!;
    const stated = (column: string) => Number(entry[columns.indexOf(column)]) || undefined;
    const result = await read(
      readFileSync(join(corpus!, 'catalogs', name)),
      feedSpec(feed, { key, fields: FIELDS }),
    );
    expect([result.reading?.headerRow, result.counts.records]).toEqual([
      stated('header_row'),
      stated('data_records'),
    ]);
    const causes = Object.fromEntries(result.groups.map(({ first, count }) => [first.code, count]));
    return { ...result, causes, stated };
  }

  test('with a byte order mark, padded headers and line breaks in names', async () => {
    const columns = { sku: 'EAN-Code', title: 'Bezeichnung', price: 'CSL 70.01.' };
    const { rows } = await readCatalog('wala-arzneimittel.csv', { columns });
    expect(rows).toHaveLength(344);
    expect(rows[0]).toEqual(['7680687430012', 'Aconit comp. Schmerzöl', null]);
    expect(rows[7]).toEqual(['7640187361322', 'Adonis/Scilla comp.', '16.55']);
  });

  test('with a letterhead and euro prices', async () => {
    const columns = { sku: 'Artikelcode', title: 'Artikelomschrijving', price: 'Colloprijs' };
    const { rows } = await readCatalog('sharedlists-bdtotaal.csv', { columns });
    expect([rows.length, rows[0]]).toEqual([48, ['10000', 'Aardpeer', '28.17']]);
  });

  test('with headings in the key column', async () => {
    const feed = { columns: { sku: 'ArtCode', price: 'Detail' }, ignoreRows: { empty: 'Detail' } };
    const { rows } = await readCatalog('sharedlists-terrasana.csv', feed);
    expect([rows.length, rows[0]]).toEqual([18, ['1352540', '10.20']]);
    expect(rows.filter(([sku]) => !/^\d{7}$/.test(sku))).toEqual([]);
  });

  test('with a letterhead, headings and a footnote', async () => {
    const price = 'Prijs per kist / doos';
    const feed = { columns: { sku: 'Art.nr', price }, ignoreRows: { empty: price } };
    const { rows } = await readCatalog('sharedlists-willemdrees.csv', feed);
    expect([rows.length, rows[0], rows[10]]).toEqual([11, ['appbas07', '11.23'], ['sapap01', '44.44']]);
  });

  test.each([
    [
      'sharedlists-terrasana.csv',
      'ArtCode',
      'Detail',
      18,
      { 1352540: 'THEE (JAJA)', 2521000: 'WASMIDDELEN', 2501580: 'KINDER SCHMINK   NIEUW  2011' },
    ],
    [
      'sharedlists-willemdrees.csv',
      'Art.nr',
      'Prijs per kist / doos',
      11,
      { appbas07: 'Hardfruit', losaard002: 'Aardappels', lospapp001: 'Vruchtgewassen', sapap01: 'Saptappen' },
    ],
  ])('%s, with its headings as categories', async (name, sku, price, items, some) => {
    const { rows, counts, ignored } = await readCatalog(name, { columns: { sku, title: '$heading', price } });
    expect([counts.accepted, counts.rejected, ignored]).toEqual([
      items,
      0,
      { heading: counts.records - items },
    ]);
    expect(Object.fromEntries(rows.map(([code, category]) => [code, category]))).toMatchObject(some);
  });

  test('with long HTML and two currencies in a cell', async () => {
    const columns = { sku: 'sku', title: 'description-fr_FR-print', price: { extract: '([\\d.]+) EUR' } };
    const { rows, causes } = await readCatalog('akeneo-icecat-loudspeakers.csv', {
      columns,
      onInvalid: 'skip',
    });
    // Seventy have a price in dollars only.
    expect([rows.length, causes]).toEqual([430, { 'cell.nothing_extracted': 70 }]);
    expect(rows.some(([, title]) => title?.includes('\\n'))).toBe(true);
  });

  test('in windows-1251, with blank and repeated keys', async () => {
    const name = 'okaycms-export-cp1251.csv';
    const feed = { columns: { sku: 'SKU', title: 'Product', price: 'Price' }, onInvalid: 'skip' };
    const { rows, causes, stated, set } = await readCatalog(name, {
      ...feed,
      file: { encoding: 'windows-1251' },
    });
    expect(causes).toEqual({
      'cell.required': stated('blank_keys'),
      'key.duplicate': stated('rows_with_duplicated_key'),
    });
    expect(set.withheldIdentities.size).toBe(stated('duplicated_keys'));
    expect(rows.some(([, title]) => /^Диван/.test(title))).toBe(true);

    const unset = await read(
      readFileSync(join(corpus!, 'catalogs', name)),
      feedSpec(feed, { fields: FIELDS }),
    );
    expect(unset.places).toEqual([['file.bad_encoding', 1]]);
  });

  test('with title rows and a composite key of numbers, only some of them formatted with zeros', async () => {
    const feed = {
      columns: {
        sku: { from: "Zulassungs-nummer Numéro d'autorisation", pad: 5 },
        dose: { at: 'B', pad: 2 },
        pack: { at: 'K' },
      },
      onInvalid: 'skip',
    };
    const { rows, causes, stated } = await readCatalog('swissmedic-packages.xlsx', feed, [
      'sku',
      'dose',
      'pack',
    ]);
    expect(causes).toEqual({ 'key.duplicate': stated('rows_with_duplicated_key') });
    expect([rows.length, rows[0]]).toEqual([41, ['00277', '01', '001']]);
  });

  test('as an old workbook with a second sheet', async () => {
    const columns = { sku: 'Customer Product Code' };
    const { rows, reading } = await readCatalog('odoo-product_customerinfo.xls', { columns });
    expect([rows.length, reading.sheet, reading.ignoredSheets.length]).toEqual([7, 'Template', 1]);
  });

  test('has the same content as xlsx and as ods', async () => {
    const columns = { sku: 'Order number', title: 'Name', price: 'Price (net)' };
    const [xlsx, ods] = await Promise.all(
      ['xlsx', 'ods'].map((type) => readCatalog(`foodsoft-articles.${type}`, { columns })),
    );
    expect([xlsx.rows.length, xlsx.set.contentHash]).toEqual([4, ods.set.contentHash]);
  });

  test('as XML', async () => {
    const { rows } = await readCatalog('yandex-yml.xml', { columns: { sku: '@id', price: 'price' } });
    expect(rows).toHaveLength(5);
  });
});
