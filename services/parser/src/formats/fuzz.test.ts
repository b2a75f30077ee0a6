import { FileRefused } from '@feedwright/contracts';
import { xlsxParts } from '@feedwright/testing/generate-xlsx';
import { readRecords, readWorkbook } from '@feedwright/testing/read-workbook';
import { excelXmlFile, odsFile, xlsxFile, zipFile } from '@feedwright/testing/workbook-files';
import fc from 'fast-check';

const RUNS = { seed: 2027, numRuns: 200 };

const PIECES = [
  '',
  '<',
  '>',
  '"',
  '&',
  '/>',
  '-1',
  '0',
  '1.5',
  '1e999',
  '99999999999',
  'NaN',
  '__proto__',
  '[',
  '{',
  '\0',
  '&#xD800;',
];
const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 3 });
type Edits = [number, string][];

/** Replaces whole words and signs, which reaches further into a reader than changing single bytes. */
function edited(text: string, changes: Edits) {
  const tokens = text.match(/[\w.:-]+|[^]/g)!;
  for (const [position, piece] of changes) tokens[position % tokens.length] = piece;
  return tokens.join('');
}

const XLSX = {
  sheetData: `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" s="1"><v>44197.5</v></c><c s="2"><f>1</f><v>7</v></c></row>
    <row r="2"><c t="inlineStr"><is><r><t>a</t></r></is></c><c t="b"><v>1</v></c><c t="d"><v>2021-01-01</v></c></row>`,
  sharedStrings: '<si><t>a</t><rPh><t>b</t></rPh></si>',
  formats: ['yyyy-mm-dd', '00000'],
};
const ODS = `<table:table table:name="a"><table:table-row table:number-rows-repeated="2">
  <table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="1"><text:p>01<text:s text:c="2"/></text:p></table:table-cell>
  <table:table-cell office:value-type="time" office:time-value="PT1H"/></table:table-row></table:table>`;
const EXCEL_XML = `<Worksheet ss:Name="a"><Table><Row ss:Index="2" ss:Span="1"><Cell ss:Index="2" ss:MergeAcross="1"><Data ss:Type="Number">1</Data></Cell></Row></Table></Worksheet>`;

const SAMPLES: Record<string, (changes: Edits) => string | Promise<Buffer>> = {
  'xlsx cells': (changes) => xlsxFile({ ...XLSX, sheetData: edited(XLSX.sheetData, changes) }),
  'xlsx parts': (changes) => {
    const parts = Object.entries(xlsxParts(XLSX));
    const chosen = parts[changes[0]![0] % parts.length]!;
    chosen[1] = edited(String(chosen[1]), changes);
    return zipFile(Object.fromEntries(parts));
  },
  'zip bytes': async (changes) => {
    const file = await xlsxFile(XLSX);
    for (const [position, piece] of changes) file.write(piece, position % file.length);
    return file;
  },
  ods: (changes) => odsFile(edited(ODS, changes)),
  'Excel 2003 XML': (changes) => excelXmlFile(edited(EXCEL_XML, changes)),
  HTML: (changes) =>
    edited('<html><meta charset=utf-8><table><tr><td colspan=2 rowspan=2>a<td>b<tr><td>c</table>', changes),
  XML: (changes) =>
    edited(
      '<?xml version="1.0" encoding="utf-8"?><a><i n="1"><p name="x">1<b>2</b></p></i><i>3</i></a>',
      changes,
    ),
  JSON: (changes) => edited('{"a":[{"b":1.5,"c":{"d":[1,[2,"x"],null]}},{"b":true}]}', changes),
};

test.each(Object.keys(SAMPLES))('damaged %s give well-formed rows or a refusal', async (name) => {
  const outcomes = new Set();
  const property = fc.asyncProperty(edits, async (changes) => {
    const file = await SAMPLES[name]!(changes);
    try {
      for (const { rows } of (await readWorkbook(file)).sheets) {
        rows.forEach(({ rowNumber, cells }, index) => {
          expect(Number.isInteger(rowNumber) && rowNumber > (rows[index - 1]?.rowNumber ?? 0)).toBe(true);
          expect([...cells]).not.toContain(undefined);
          expect(cells.at(-1)).not.toBe('');
        });
      }
      outcomes.add('rows');
    } catch (error) {
      if (!(error instanceof FileRefused)) throw error;
      outcomes.add('refused');
    }
  });
  await fc.assert(property, RUNS);
  expect(outcomes).toEqual(new Set(['rows', 'refused']));
});

test('random records come back equal from JSON, JSON Lines and XML', async () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 }).map((value) => `(${value})`);
  const record = fc.dictionary(fc.constantFrom('sku', 'Имя', 'g:price', 'constructor'), text, {
    minKeys: 1,
    noNullPrototype: true,
  });
  const escaped = (value: string) => value.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const property = fc.asyncProperty(fc.array(record, { minLength: 1 }), async (records) => {
    const items = records.map(
      (fields) =>
        `<i>${Object.entries(fields)
          .map(([name, value]) => `<${name}>${escaped(value)}</${name}>`)
          .join('\n')}</i>`,
    );
    for (const document of [
      JSON.stringify({ items: records }, null, 2),
      records.map((fields) => JSON.stringify(fields)).join('\n'),
      `<all>${items.join('')}</all>`,
    ]) {
      expect(await readRecords(document)).toEqual(records);
    }
  });
  await fc.assert(property, { ...RUNS, numRuns: 50 });
});
