import { fstatSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { FileRefused, foldHeader, isBlank, pastLimit, problem, type Cell } from '@feedwright/contracts';
import { spellCells } from '@feedwright/reading';
import { spreadMerges } from '../formats/merges';
import { openWorkbook } from '../formats/open-workbook';
import type { OpenOptions, Sheet, SheetRow, Unpacked } from '../formats/sheet';
import type { Body, GrowthListener, OpenedFile, OpenedHead } from './opened-file';

const WRITE_CHARACTERS = 2 ** 15;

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
        ...(await firstRows(sheet, (options.settings.headerRow ?? 0) + headRows)),
        dialect: { kind: 'cells' },
        body: (headerRow, onGrowth) => writeBody(sheet, headerRow, options, onGrowth),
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

/** A hidden sheet is often last year's list, so it is read only when the feed names it. */
function allowedSheets(sheets: Sheet[], setting: string | undefined): Sheet[] {
  const visible = sheets.filter(({ hidden }) => !hidden);
  if (setting === undefined || sheets.some(({ headers }) => headers))
    return visible.length > 0 ? visible : sheets;
  const named =
    sheets.find(({ name }) => name === setting) ??
    sheets.find(({ name }) => foldHeader(name) === foldHeader(setting));
  if (named) return [named];
  const names = sheets.map(({ name }) => `"${name}"`).join(', ');
  throw new FileRefused([
    problem('sheet.not_found', `The workbook has no sheet "${setting}". It has ${names}.`, {
      hint: "Correct file.sheet, or remove it to have the sheet found by the feed's columns.",
    }),
  ]);
}

async function firstRows(sheet: Sheet, count: number): Promise<{ rows: SheetRow[]; whole: boolean }> {
  const rows: SheetRow[] = [];
  for await (const batch of sheet.rows()) {
    for (const row of batch) rows.push(row);
    if (rows.length > count) break;
  }
  return { rows: rows.slice(0, count), whole: rows.length <= count };
}

/** An empty row is an empty line, so that lines count as the sheet's rows do. */
async function writeBody(
  sheet: Sheet,
  headerRow: number,
  { scratchFolder, limits }: OpenOptions,
  onGrowth: GrowthListener,
): Promise<Body> {
  const path = join(scratchFolder, 'cells');
  await using file = await open(path, 'w');
  let [lastRow, characters, lines, hiddenRows] = [headerRow, 0, '', 0];

  function flush(): void {
    // Many cells may share one long string, so a small workbook can spell out to any size.
    if ((characters += lines.length) > limits.unpackedBytes) throw pastLimit('unpackedBytes', limits);
    // Handing so little to another thread would cost more than writing it.
    writeFileSync(file.fd, lines);
    lines = '';
  }

  for await (const batch of sheet.rows()) {
    for (const row of batch) {
      const { rowNumber } = row;
      if (rowNumber <= headerRow) continue;
      if (rowNumber - headerRow > limits.rows) throw pastLimit('rows', limits, { row: rowNumber });
      lines += '\n'.repeat(rowNumber - lastRow - 1) + spellCells(withAmountsSpread(row));
      if (row.hidden) hiddenRows++;
      lastRow = rowNumber;
      if (lines.length < WRITE_CHARACTERS) continue;
      flush();
      onGrowth(path, fstatSync(file.fd).size);
    }
  }
  flush();
  return { path, start: 0, firstLine: null, hiddenRows };
}

/** One price over the net and the gross column is in both. Text that is merged across is a heading or a label. */
function withAmountsSpread(row: SheetRow): Cell[] {
  const isItem = row.spans !== undefined && row.cells.filter((cell) => !isBlank(cell)).length > 1;
  return isItem ? spreadMerges(row, (cell) => typeof cell !== 'string') : row.cells;
}
