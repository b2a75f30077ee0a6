// Apart from the schemas, so that the console can bundle it without zod.
import { foldHeader } from './headers';

/**
 * One of several sheets that an import read. Inside Feedwright, row numbers run on from sheet to sheet, so that one
 * number names a row. People are shown the sheet and its own number.
 */
export interface SheetSpan {
  name: string;
  /** The rows of the sheets before it. */
  rowsBefore: number;
  /** Its own last row that holds something. */
  lastRow: number;
}

/** A row as a spreadsheet shows it. */
export interface RowPlace {
  row: number | null;
  sheet?: string;
}

type SheetSetting = string | readonly string[] | undefined;

/** Turns a running row number into the sheet and its own number. */
export function onSheet<Placed extends RowPlace>(placed: Placed, sheets: readonly SheetSpan[] = []): Placed {
  const { row } = placed;
  const sheet = sheets.findLast(({ rowsBefore }) => row !== null && rowsBefore < row);
  return sheet && row !== null ? { ...placed, sheet: sheet.name, row: row - sheet.rowsBefore } : placed;
}

/** A row needs no sheet's name where only one was read. */
export function sheetNamed<Sheet extends { name: string }>(
  sheets: readonly Sheet[],
  name: string | undefined,
): Sheet | undefined {
  if (name === undefined) return sheets.length === 1 ? sheets[0] : undefined;
  return (
    sheets.find((sheet) => sheet.name === name) ??
    sheets.find((sheet) => foldHeader(sheet.name) === foldHeader(name))
  );
}

/** The reverse of `onSheet`. 0 for a row that is on none of the sheets. */
export function runningRow({ row, sheet }: RowPlace, sheets?: readonly SheetSpan[]): number {
  if (!sheets || row === null) return row ?? 0;
  const span = sheetNamed(sheets, sheet);
  return span && row <= span.lastRow ? span.rowsBefore + row : 0;
}

export const placeInWords = ({ row, sheet }: RowPlace): string =>
  sheet === undefined ? `row ${row}` : `row ${row} of sheet "${sheet}"`;

/** For a running row number. */
export const rowInWords = (row: number | null, sheets?: readonly SheetSpan[]): string =>
  placeInWords(onSheet({ row }, sheets));

export const rowsInWords = (first: number, last: number, sheets?: readonly SheetSpan[]): string =>
  sheets ? `${rowInWords(first, sheets)} to ${rowInWords(last, sheets)}` : `rows ${first} to ${last}`;

/** Spreadsheets allow neither mark in a sheet's name. */
export const isSheetPattern = (name: string): boolean => /[*?]/.test(name);

/** Whether `file.sheet` is a pattern or a list. */
export const namesManySheets = (setting: SheetSetting): boolean =>
  setting !== undefined && (typeof setting !== 'string' || isSheetPattern(setting));

/** The names and patterns that `file.sheet` asks for, and those that a list leaves out with `!`. */
export function sheetChoice(setting: SheetSetting = []): { wanted: string[]; unwanted: string[] } {
  if (typeof setting === 'string') return { wanted: [setting], unwanted: [] };
  return {
    wanted: setting.filter((name) => !name.startsWith('!')),
    unwanted: setting.filter((name) => name.startsWith('!')).map((name) => name.slice(1)),
  };
}

/** Sheets that satisfy the setting, for a workbook that is written for the feed. */
export function sheetsToWrite(setting: SheetSetting, otherwise: string): string[] {
  const { wanted } = sheetChoice(setting ?? otherwise);
  const named = wanted.filter((name) => !isSheetPattern(name));
  const example = (wanted[0] ?? '*').replace('*', otherwise).replaceAll('*', '').replaceAll('?', '1');
  return named.length > 0 ? [...new Set(named)] : [example];
}

/** A report of bad rows has these after the file's own columns, and its rows bring their context with them. */
export const REPORT_HEADERS = ['_row', '_field', '_reason'];
export const REPORT_CONTEXT_HEADERS = { sheet: '_sheet', heading: '_heading' };
/** The one sheet of a report for a feed that reads many. */
export const REPORT_SHEET = '_problems';
