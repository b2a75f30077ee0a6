import type { OpenOptions, Unpacked, Workbook } from './sheet';

/** Opens any format but delimited text. Each reader, with its parser, is loaded only when a file needs it. */
export async function openWorkbook(
  { path, format, isPaged }: Unpacked,
  options: OpenOptions,
): Promise<Workbook> {
  if (isPaged) {
    const { openPages } = await import('./packing/pages');
    return openPages(path, options, (page, ofPage) => openWorkbook({ path: page, format }, ofPage));
  }
  switch (format) {
    case 'xlsx':
      return (await import('./xlsx/open-xlsx')).openXlsx(path, options);
    case 'xls':
    case 'xlsb':
      return (await import('./workbooks/binary-workbook')).openBinaryWorkbook(path, format, options);
    case 'ods':
      return (await import('./workbooks/ods')).openOds(path, options);
    case 'excel-xml':
      return (await import('./workbooks/excel-xml')).openExcelXml(path, options);
    case 'html':
      return (await import('./workbooks/html')).openHtml(path, options);
    case 'xml':
    case 'json':
    case 'jsonl':
      return (await import('./documents/open-document')).openDocument(path, format, options);
    case 'csv':
      throw new Error('Delimited text is not a workbook.');
  }
}
