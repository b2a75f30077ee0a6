import { Archive } from '../packing/archive';
import type { OpenOptions, SheetRow, Workbook } from '../sheet';
import { stepThroughPart } from '../workbooks/workbook-part';
import { SharedStrings } from './shared-strings';
import { readWorkbookIndex } from './workbook-index';
import { Worksheet, type CellContext } from './worksheet';

/** Streams an xlsx file. Only its shared strings stay in memory, and macros and links are never opened. */
export async function openXlsx(path: string, { limits }: OpenOptions): Promise<Workbook> {
  const archive = await Archive.open(path, limits);
  try {
    const { sheets, stringsPart, ...workbook } = await readWorkbookIndex(archive, limits);
    const strings = new SharedStrings(archive, stringsPart, limits);
    const context = { ...workbook, strings, limits };
    return {
      sheets: sheets.map(({ name, hidden, part }) => ({
        name,
        hidden,
        rows: () => readRows(archive, part, context),
      })),
      close: () => strings.close().finally(() => archive.close()),
    };
  } catch (error) {
    archive.close();
    throw error;
  }
}

async function* readRows(archive: Archive, part: string, context: CellContext): AsyncGenerator<SheetRow[]> {
  const worksheet = new Worksheet(context);
  const steps = stepThroughPart(archive, part, worksheet, context.limits);
  try {
    while (!(await steps.next()).done) {
      const rows = await worksheet.takeRows();
      if (rows.length > 0) yield rows;
    }
  } finally {
    await steps.return(undefined);
  }
  // Only the end of the texts shows whether their checksum is right.
  await context.strings.loadThrough(Infinity);
}
