import { pastLimit, type Cell, type Limits } from '@feedwright/contracts';

export const BATCH_ROWS_MAX = 1_000;
/** The row limit counts records, and only the caller knows where they start. */
const TITLE_ROWS_MAX = 1_000;

/** A character may be written as a reference as long as `&#x1F600;`. */
const MARKUP_PER_CHARACTER = 10;
const TAG_CHARACTERS_MAX = 2 ** 20;
/** A row is copied several times on its way through a reader, at up to six bytes a character. */
const MEMORY_PER_CHARACTER = 32;

export function boundedText(text: string, limits: Limits): string {
  if (text.length > limits.cellCharacters) throw pastLimit('cellCharacters', limits);
  return text;
}

/** Parsers buffer an unfinished tag or text, so an endless one is stopped by counting what they are fed. */
export function checkUnfinished(characters: number, limits: Limits): void {
  if (characters > limits.cellCharacters * MARKUP_PER_CHARACTER + TAG_CHARACTERS_MAX) {
    throw pastLimit('cellCharacters', limits);
  }
}

export function checkDepth(depth: number, limits: Limits): void {
  if (depth > limits.nestingDepth) throw pastLimit('nestingDepth', limits);
}

export function checkSheetCount(count: number, limits: Limits): void {
  if (count > limits.sheets) throw pastLimit('sheets', limits);
}

export function checkRowNumber(rowNumber: number, limits: Limits): void {
  if (rowNumber > limits.rows + TITLE_ROWS_MAX) throw pastLimit('rows', limits);
}

export function checkMemory(bytes: number, limits: Limits): void {
  if (bytes > limits.readerMemoryMb * 2 ** 20) throw pastLimit('readerMemoryMb', limits);
}

export function checkRowCharacters(characters: number, limits: Limits): void {
  checkMemory(characters * MEMORY_PER_CHARACTER, limits);
}

/** Puts a cell into its row. Empty cells take no room, so formatting out to the last column passes no limit. */
export function place(cells: Cell[], columnIndex: number, cell: Cell, limits: Limits): void {
  if (cell === '') return;
  if (columnIndex >= limits.columns) throw pastLimit('columns', limits);
  if (typeof cell === 'string') boundedText(cell, limits);
  while (cells.length < columnIndex) cells.push('');
  cells[columnIndex] = cell;
}
