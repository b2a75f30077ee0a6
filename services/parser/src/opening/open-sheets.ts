import { isBlank, type Cell } from '@feedwright/contracts';
import { spellCells, spellContext } from '@feedwright/reading';
import { spreadMerges } from '../formats/merges';
import { openWorkbook } from '../formats/open-workbook';
import type { OpenOptions, Sheet, SheetRow, Unpacked } from '../formats/sheet';
import type { BodyWriter } from './body-writer';
import { allowedSheets } from './choose-sheets';
import type { OpenedFile, OpenedHead, RowShaper } from './opened-file';

export async function openSheets(
  unpacked: Unpacked,
  options: OpenOptions,
  headRows: number,
): Promise<OpenedFile> {
  const workbook = await openWorkbook(unpacked, options);
  try {
    const heads: OpenedHead[] = [];
    for (const sheet of allowedSheets(workbook.sheets, options.settings.sheet))
      heads.push({
        sheet: sheet.name,
        headers: sheet.headers,
        lists: sheet.nestedLists?.(),
        ...(await firstRows(sheet, (options.settings.headerRow ?? 0) + headRows)),
        dialect: { kind: 'cells' },
        copyRows: (headerRow, writer, shape) => copyRows(sheet, headerRow, writer, shape),
      });
    return {
      heads,
      sheets: workbook.sheets.map(({ name }) => name),
      [Symbol.asyncDispose]: () => workbook.close(),
    };
  } catch (error) {
    await workbook.close();
    throw error;
  }
}

async function firstRows(sheet: Sheet, count: number): Promise<{ rows: SheetRow[]; whole: boolean }> {
  const rows: SheetRow[] = [];
  for await (const batch of sheet.rows()) {
    for (const row of batch) rows.push(row);
    if (rows.length > count) break;
  }
  return { rows: rows.slice(0, count), whole: rows.length <= count };
}

async function copyRows(
  sheet: Sheet,
  headerRow: number,
  writer: BodyWriter,
  shape?: RowShaper,
): Promise<number> {
  let hiddenRows = 0;
  for await (const batch of sheet.rows()) {
    for (const row of batch) {
      if (row.rowNumber <= headerRow) continue;
      const cells = withAmountsSpread(row);
      const shaped = shape?.(cells, row.rowNumber);
      writer.add(row.rowNumber, spellCells(shaped ? [spellContext(shaped.context), ...shaped.cells] : cells));
      if (row.hidden) hiddenRows++;
    }
  }
  return hiddenRows;
}

/** One price over the net and the gross column is in both. Text that is merged across is a heading or a label. */
function withAmountsSpread(row: SheetRow): Cell[] {
  const isItem = row.spans !== undefined && row.cells.filter((cell) => !isBlank(cell)).length > 1;
  return isItem ? spreadMerges(row, (cell) => typeof cell !== 'string') : row.cells;
}
