import { PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { escapeXml, MAIN_NAMESPACE, STYLES_XML, XML_DECLARATION } from './sheet-xml';

export interface SheetPart {
  name: string;
  hidden?: boolean;
  xml: Iterable<string> | AsyncIterable<string>;
}

const OPEN_XML = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${OPEN_XML}/officeDocument/2006/relationships`;
const CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Zips the sheets as they are produced, and only as fast as the result is taken. */
export async function* packWorkbook(sheets: readonly SheetPart[]): AsyncIterable<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  zip.on('error', (error: Error) => output.destroy(error));
  for (const [path, xml] of Object.entries(fixedParts(sheets))) zip.addBuffer(Buffer.from(xml), path);

  const sources = sheets.map(({ xml }, index) => {
    // yazl does not watch its inputs for errors, and would wait for ever.
    const source = Readable.from(xml, { objectMode: false }).on('error', (error) => output.destroy(error));
    // At the default level, compressing would take longer than all the rest.
    zip.addReadStream(source, `xl/${sheetPath(index)}`, { compressionLevel: 1 });
    return source;
  });
  zip.end();
  try {
    yield* output;
  } finally {
    for (const source of sources) source.destroy();
  }
}

const sheetPath = (index: number): string => `worksheets/sheet${index + 1}.xml`;

function fixedParts(sheets: readonly SheetPart[]): Record<string, string> {
  const override = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}" ContentType="${CONTENT_TYPE}.${type}+xml"/>`;
  const sheetList = sheets.map(
    ({ name, hidden }, index) =>
      `<sheet name="${escapeXml(name)}" sheetId="${index + 1}"${hidden ? ' state="hidden"' : ''} r:id="rId${index + 1}"/>`,
  );
  return {
    '[Content_Types].xml':
      `${XML_DECLARATION}<Types xmlns="${OPEN_XML}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      override('workbook.xml', 'sheet.main') +
      override('styles.xml', 'styles') +
      `${sheets.map((_, index) => override(sheetPath(index), 'worksheet')).join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml':
      `${XML_DECLARATION}<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONSHIPS}">` +
      `<bookViews><workbookView/></bookViews><sheets>${sheetList.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheets.map((_, index) => ['worksheet', sheetPath(index)] as const),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES_XML,
  };
}

function relationships(targets: (readonly [type: string, path: string])[]): string {
  const list = targets.map(
    ([type, path], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`,
  );
  return `${XML_DECLARATION}<Relationships xmlns="${OPEN_XML}/package/2006/relationships">${list.join('')}</Relationships>`;
}
