import { buffer } from 'node:stream/consumers';
import { utils, write } from 'xlsx';
import type { BookType, WorkSheet } from 'xlsx';
import { xlsxParts, zipOf } from './generate-xlsx';

// Small files for tests, built from the XML that a test is about.

export const zipFile = (files: Parameters<typeof zipOf>[0]) => buffer(zipOf(files));

export const xlsxFile = (content: Parameters<typeof xlsxParts>[0]) => zipFile(xlsxParts(content));

export const odsFile = (tables: string, { styles = '', manifest = '' } = {}) =>
  zipFile({
    'META-INF/manifest.xml': `<manifest:manifest>${manifest}</manifest:manifest>`,
    'content.xml': `<office:document-content>${styles}<office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`,
  });

export const excelXmlFile = (content: string) =>
  `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">${content}</Workbook>`;

export function writtenBySheetJs(bookType: BookType, ...sheets: WorkSheet[]): Buffer {
  const workbook = utils.book_new();
  for (const sheet of sheets) utils.book_append_sheet(workbook, sheet);
  return write(workbook, { bookType, type: 'buffer', bookSST: true });
}
