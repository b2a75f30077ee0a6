import { readFile, stat } from 'node:fs/promises';
import type { Cell, Limits } from '@feedwright/contracts';
import { messageOf } from '@feedwright/runtime';
import { read, set_cptable } from 'xlsx';
import type { CellObject, WorkBook, WorkSheet } from 'xlsx';
import * as codePages from 'xlsx/dist/cpexcel';
import { BATCH_ROWS_MAX, checkMemory, checkRowNumber, checkSheetCount, place } from '../bounds';
import { Archive } from '../packing/archive';
import { unknownFormat } from '../packing/sniff';
import { asDamage, damaged, needsPassword } from '../refusals';
import type { OpenOptions, SheetRow, Workbook } from '../sheet';
import { MergeList } from './merge-list';
import { parseNumberFormat } from './number-format';
import type { NumberFormat } from './number-format';
import { NO_RESULT, numericCell } from './stored-cells';

/** SheetJS holds the file and an object for each cell. */
const MEMORY_PER_BYTE = 10;

/** Reads xls and xlsb through SheetJS, taking stored values only: its own dates follow the machine's zone. */
export async function openBinaryWorkbook(
  path: string,
  format: 'xls' | 'xlsb',
  { limits }: OpenOptions,
): Promise<Workbook> {
  checkMemory((await stat(path)).size * MEMORY_PER_BYTE, limits);
  if (format === 'xlsb') await checkArchive(path, limits);
  const workbook = parse(await readFile(path));
  checkSheetCount(workbook.SheetNames.length, limits);
  const toCell = cellConverter(workbook.Workbook?.WBProps?.date1904 ?? false);
  const sheets = workbook.SheetNames.map((name, index) => {
    const sheet = workbook.Sheets[name];
    // SheetJS leaves out a sheet that it could not read.
    if (!sheet) throw damaged('workbook', `its sheet ${name} cannot be read`);
    const hidden = Boolean(workbook.Workbook?.Sheets?.[index]?.Hidden);
    return { name, hidden, rows: () => readRows(sheet, toCell, limits) };
  });
  return { sheets, close: () => Promise.resolve() };
}

/** SheetJS unpacks without a bound or a checksum, so every part is proved first. */
async function checkArchive(path: string, limits: Limits): Promise<void> {
  const archive = await Archive.open(path, limits);
  try {
    checkMemory(archive.declaredBytes * MEMORY_PER_BYTE, limits);
    for (const name of archive.names) {
      const chunks = archive.read(name);
      while (!(await chunks.next()).done);
    }
  } finally {
    archive.close();
  }
}

function parse(bytes: Buffer): WorkBook {
  // Before Excel 97, text is stored in a code page.
  set_cptable(codePages);
  try {
    return read(bytes, { dense: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false });
  } catch (error) {
    // SheetJS has no error codes.
    if (/password|encrypt/i.test(messageOf(error))) throw needsPassword('workbook');
    if (/Cannot find Workbook stream/.test(messageOf(error))) {
      throw unknownFormat('an Office document with no workbook in it');
    }
    throw asDamage('workbook', error);
  }
}

const ERROR_TEXTS = new Map<unknown, string>([
  [0x00, '#NULL!'],
  [0x07, '#DIV/0!'],
  [0x0f, '#VALUE!'],
  [0x17, '#REF!'],
  [0x1d, '#NAME?'],
  [0x24, '#NUM!'],
  [0x2a, '#N/A'],
]);

function cellConverter(date1904: boolean): (stored: CellObject) => Cell {
  const formats = new Map<string, NumberFormat>();
  return ({ t: type, v: value, z: code = 'General' }) => {
    if (type === 'e') return { type: 'error', value: ERROR_TEXTS.get(value) ?? '#N/A' };
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value !== 'number') return type === 'z' ? '' : NO_RESULT;
    let format = formats.get(String(code));
    if (!format) formats.set(String(code), (format = parseNumberFormat(String(code))));
    return numericCell(String(value), format, date1904);
  };
}

async function* readRows(
  sheet: WorkSheet,
  toCell: (stored: CellObject) => Cell,
  limits: Limits,
): AsyncGenerator<SheetRow[]> {
  const data: (CellObject[] | undefined)[] = sheet['!data'] ?? [];
  const merges = new MergeList(limits);
  for (const { s: first, e: last } of sheet['!merges'] ?? [])
    merges.add({ top: first.r + 1, left: first.c, bottom: last.r + 1, right: last.c });
  const fillMerges = merges.filler();
  let batch: SheetRow[] = [];
  // The array is sparse, and one huge row index makes it billions long.
  for (const rowIndex of Object.keys(data).map(Number)) {
    const cells: Cell[] = [];
    data[rowIndex]?.forEach((stored, columnIndex) => place(cells, columnIndex, toCell(stored), limits));
    if (cells.length === 0) continue;
    checkRowNumber(rowIndex + 1, limits);
    const row: SheetRow = { rowNumber: rowIndex + 1, cells };
    if (sheet['!rows']?.[rowIndex]?.hidden) row.hidden = true;
    if (batch.push(...fillMerges([row])) < BATCH_ROWS_MAX) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
