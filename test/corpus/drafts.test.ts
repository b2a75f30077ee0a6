import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  checkDefinition,
  draftDefinition,
  parseDefinition,
  suggestEncoding,
} from '@feedwright/api/definitions/index';
import { sampleFile } from '@feedwright/parser';
import { useReading } from '@feedwright/testing/reading';

const corpus = process.env.FEEDWRIGHT_CORPUS;

/** The key that the draft finds, and the items that it imports. */
const EXPECTED = {
  'akeneo-icecat-loudspeakers.csv': [['sku'], 500],
  'foodsoft-articles.ods': [['order_number'], 4],
  'foodsoft-articles.xlsx': [['order_number'], 4],
  'odoo-product_customerinfo.xls': [['customer_product_code'], 7],
  'sharedlists-bdtotaal.csv': [['artikelcode'], 48],
  'sharedlists-terrasana.csv': [['art_code'], 18],
  'sharedlists-willemdrees.csv': [['art_nr'], 11],
  'swissmedic-packages.xlsx': [
    [
      'zulassungs_nummer_numéro_d_autorisation',
      'dosisstärke_nummer_numéro_de_dosage',
      'packungscode_code_d_emballage',
    ],
    43,
  ],
  'wala-arzneimittel.csv': [['ean_code'], 344],
  'yandex-yml.xml': [['id'], 5],
};

(corpus ? describe : describe.skip)('the draft of a real file', () => {
  const { pool, upload, read } = useReading();

  async function draftOf(fileName) {
    const bytes = readFileSync(join(corpus, 'catalogs', fileName));
    const settings = fileName.includes('cp1251') ? { encoding: suggestEncoding(bytes) } : {};
    const sample = await sampleFile(pool, { file: await upload(bytes), settings, rows: 1_000 });
    const { yaml: text } = draftDefinition(sample, { fileName });
    const definition = parseDefinition(text);
    expect(checkDefinition(definition)).toEqual([]);
    const spec = {
      catalog: definition.catalogs.products,
      feed: Object.values(definition.feeds)[0],
      basis: text,
    };
    return { text, key: spec.catalog.key, result: await read(bytes, spec) };
  }

  test.each(Object.entries(EXPECTED))('%s imports it', async (fileName, [key, items]) => {
    const draft = await draftOf(fileName);
    expect([draft.key, draft.result.problems, draft.result.counts.accepted]).toEqual([key, [], items]);
  });

  test('says why a file whose codes are empty and repeated cannot be imported', async () => {
    const { text, result } = await draftOf('okaycms-export-cp1251.csv');
    expect(text).toContain('encoding: windows-1251');
    expect(text).toContain('cannot be imported as it stands: this key is empty or unreadable in 94 rows');
    expect(result.counts).toMatchObject({ records: 272, ignored: 0 });
    expect(new Set(result.problems.map(({ field }) => field))).toEqual(new Set(['sku']));
  });
});
