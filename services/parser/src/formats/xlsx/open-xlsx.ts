import { Archive } from '../packing/archive';
import type { OpenOptions, SheetRow, Workbook } from '../sheet';
import type { MergeList } from '../workbooks/merge-list';
import { stepThroughPart } from '../workbooks/workbook-part';
import { findMerges } from './find-merges';
import { SharedStrings } from './shared-strings';
import { readWorkbookIndex } from './workbook-index';
import { Worksheet, type CellContext } from './worksheet';

/** Streams an xlsx file. Only its shared strings and merges stay in memory, and macros and links are never opened. */
export async function openXlsx(path: string, { limits }: OpenOptions): Promise<Workbook> {
  const archive = await Archive.open(path, limits);
  try {
    const { sheets, stringsPart, ...workbook } = await readWorkbookIndex(archive, limits);
    const strings = new SharedStrings(archive, stringsPart, limits);
    const context = { ...workbook, strings, limits };
    return {
      sheets: sheets.map(({ name, hidden, part }) => {
        let merges: Promise<MergeList> | undefined;
        const mergesOnce = (): Promise<MergeList> =>
          (merges ??= strings.loadDuring(findMerges(archive, part, limits)));
        return { name, hidden, rows: () => readRows(archive, part, context, mergesOnce) };
      }),
      close: () => strings.close().finally(() => archive.close()),
    };
  } catch (error) {
    archive.close();
    throw error;
  }
}

async function* readRows(
  archive: Archive,
  part: string,
  context: CellContext,
  merges: () => Promise<MergeList>,
): AsyncGenerator<SheetRow[]> {
  const fillMerges = (await merges()).filler();
  const worksheet = new Worksheet(context);
  const steps = stepThroughPart(archive, part, worksheet, context.limits);
  try {
    while (!(await steps.next()).done) {
      const rows = fillMerges(await worksheet.takeRows());
      if (rows.length > 0) yield rows;
    }
  } finally {
    await steps.return(undefined);
  }
  // Only the end of the texts shows whether their checksum is right.
  await context.strings.loadThrough(Infinity);
}
