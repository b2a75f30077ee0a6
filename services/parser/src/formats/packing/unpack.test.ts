import { gzipSync } from 'node:zlib';
import { readWorkbook, refusalOf } from '@feedwright/testing/read-workbook';
import { xlsxFile, zipFile } from '@feedwright/testing/workbook-files';

const CSV = 'sku,price\nA,1\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const CENTRAL_HEADER = 'PK\x01\x02';

test.each([
  ['csv', CSV],
  ['csv', '[Code],[Name]\n1,a'],
  ['csv', '[1],[2]\n1,a'],
  ['csv', '[];name\n1;a'],
  ['csv', '{sku};{name}\n1;a'],
  ['csv', '{"sku"},name\n1,a'],
  ['csv', '{"sku":1},name\n1,a'],
  ['csv', '["a"];name\n1;a'],
  ['csv', '<sku>,<name>\n1,a'],
  ['csv', '<sku>\t<name>\n1\ta'],
  ['csv', '<b><i>SKU</i></b>;Name\n1;a'],
  ['csv', '<b><i>SKU</i></b>\n1'],
  ['xml', '<a><b><sku>1</sku></b><b><sku>2</sku></b></a>\n'],
  ['xml', '<a v="1">\n  <item><sku>1</sku></item>\n</a>'],
  ['csv', '<5 kg,>5 kg\n1,2'],
  ['csv', '// prices\n{sku},name\n1,a'],
  ['csv', '#,name\n[1],a'],
  ['csv', '#,attributes\n{"a":1},x'],
  ['csv', 'PK,name\n1,a'],
  ['csv', 'sku\nA\0\n'],
  ['csv', utf16('\ufeffsku\tname\n1\ta')],
  ['json', '\ufeff\n [ {"sku": 1} ]'],
  ['json', '[]'],
  ['json', '{"products": [{"sku": 1}]}\n'],
  ['json', utf16('\ufeff[{"sku": 1}]').swap16()],
  ['jsonl', '{"sku":1}\r\n{"sku":2}'],
  ['xml', '<items>\n\t<item id="1"/></items>'],
  ['xml', '\n<?xml version="1.0"?><table><row id="1"/></table>'],
  ['xml', utf16('\ufeff<товары><товар id="1"/></товары>')],
  ['html', '<table><tr><td>1</table>'],
  ['html', '<meta charset="utf-8"><table><tr><td>1</table>'],
  ['html', '<h2>Prices</h2><table><tr><td>1</table>'],
  ['html', '<?xml version="1.0"?><!-- <x> --><html><table><tr><td>1</td></tr></table></html>'],
])('the content is %s: %j', async (format, content) => {
  expect((await readWorkbook(content)).format).toBe(format);
});

test.each([
  '// Prices of 3 March\r\n// in euros\r\n[{"sku": 1}]',
  '/* Prices,\n in euros */ {"products": [{"sku": 1}]}',
  '# Prices\n{"sku":1}\n{"sku":2}',
])('JSON after a comment is refused for that comment: %j', async (content) => {
  await expect(readWorkbook(content)).rejects.toMatchObject({
    problems: [{ code: 'file.unknown_format', message: expect.stringContaining('starts with a comment') }],
  });
});

test('UTF-16 with no byte order mark needs the setting, and the refusal says so', async () => {
  expect((await refusalOf(utf16(CSV))).hint).toContain('file.encoding');
  expect((await readWorkbook(utf16(CSV), { settings: { encoding: 'utf-16le' } })).format).toBe('csv');
});

test('gz and a one-file zip are taken off, whatever macOS adds and whatever the entry is called', async () => {
  const zip = await zipFile({ 'a/prices.pdf': CSV, '__MACOSX/a/._prices.pdf': 'x', 'a/.DS_Store': 'x' });
  expect(await readWorkbook(zip)).toMatchObject({ format: 'csv', packing: 'zip' });
  expect(await readWorkbook(gzipSync(CSV))).toMatchObject({ format: 'csv', packing: 'gz' });
  const xlsx = await xlsxFile({ sheetData: '<row><c><v>1</v></c></row>' });
  const packed = await readWorkbook(gzipSync(await zipFile({ 'prices.xlsx': xlsx })));
  expect(packed).toEqual({ ...(await readWorkbook(xlsx)), packing: 'gz' });
});

test.each([
  ['file.empty', 'empty', () => ''],
  ['file.empty', 'empty', () => gzipSync('\ufeff \r\n')],
  ['file.unknown_format', 'PDF', () => '%PDF-1.7\n'],
  ['file.unknown_format', 'binary', () => Buffer.from(Array.from({ length: 999 }, (_, index) => index * 7))],
  ['file.unknown_format', 'Word', () => zipFile({ '_rels/.rels': '', 'word/document.xml': '' })],
  ['file.web_page', 'no table', () => '<!DOCTYPE html><title>Sign in</title><form></form>'],
  ['file.web_page', 'password', () => '<html><table><tr><td><input type=PASSWORD></table></html>'],
  ['file.archive', '2 files', () => zipFile({ a: CSV, b: CSV })],
  ['file.archive', 'no files', () => zipFile({})],
  ['file.archive', 'packed more than', () => gzipSync(gzipSync(gzipSync(CSV)))],
  ['file.damaged', 'cut short', () => gzipSync(CSV).subarray(0, -4)],
  ['file.damaged', 'more data', () => Buffer.concat([gzipSync(CSV), Buffer.alloc(9), gzipSync('B,2\n')])],
  ['file.damaged', 'cut short', async () => (await zipFile({ a: CSV })).subarray(0, -30)],
])('%s says "%s"', async (code, words, content) => {
  expect(await refusalOf(await content())).toMatchObject({ code, message: expect.stringContaining(words) });
});

test.each([
  ['a password', 8, 1, 'file.password', 'password'],
  ['a wrong checksum', 16, 1, 'file.damaged', 'checksum'],
  ['far more content than it declares', 24, 10, 'file.damaged', 'more than the 10 bytes'],
])('a zip with %s is refused', async (_, offset, value, code, words) => {
  const zip = await zipFile({ a: CSV.repeat(1000) });
  zip.writeUInt16LE(value, zip.indexOf(CENTRAL_HEADER) + offset);
  expect(await refusalOf(zip)).toMatchObject({ code, message: expect.stringContaining(words) });
});

test('a gz file may be padded with zeros', async () => {
  expect((await readWorkbook(Buffer.concat([gzipSync(CSV), Buffer.alloc(300_000)]))).format).toBe('csv');
});

test('an archive may unpack to the limit and no further', async () => {
  for (const file of [gzipSync(CSV), await zipFile({ a: CSV })]) {
    expect((await readWorkbook(file, { limits: { unpackedBytes: CSV.length } })).format).toBe('csv');
    expect((await refusalOf(file, { limits: { unpackedBytes: CSV.length - 1 } })).message).toContain(
      'unpackedBytes',
    );
  }
});
