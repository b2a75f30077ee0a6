import { cellText, FileRefused, problem, type Cell, type Limits, type Problem } from '@feedwright/contracts';
import { pastLimit } from '@feedwright/formats';
import { linesOf, parseRows, type Delimited, type Dialect } from './dialect';
import { badBytes, decodeLoosely, toUtf8 } from './encoding';
import { countLineBreaks, findLines, type Lines } from './lines';
import type { Place } from './place';
import type { TextFile } from './text-file';

const BLOCK_BYTES = 2 ** 19;
/** A row may be as long as this many cells at the limit. It bounds the search for a closing quote. */
const ROW_BYTES_PER_CELL_CHARACTER = 16;
const UNKNOWN = -1;

const blockBuffer = Buffer.allocUnsafeSlow(BLOCK_BYTES);

export interface RowVisitor {
  /** `source` is the row's bytes without the line break. Neither it nor `at` outlives the call. */
  parsed(cells: Cell[], at: Place, source: Buffer, lines: number): void;
  /** Rows that were seen before are not parsed. */
  cache?: {
    /** The record that was read from exactly these bytes, or -1. */
    find(bytes: Buffer, start: number, end: number): number;
    found(record: number, at: Place): void;
  };
}

export interface Scan {
  file: TextFile;
  dialect: Dialect;
  limits: Limits;
  visitor: RowVisitor;
}

/** Visits every row that starts before `end`, from the row boundary at `start`. Returns the place after them. */
export function scanRows(scan: Scan, start: number, end: number): Place {
  const { file, limits } = scan;
  const at: Place = { offset: start, row: 0, line: 0 };
  let stuckBytes = 0;
  while (at.offset < Math.min(end, file.size)) {
    const from = at.offset;
    const to = stuckBytes ? from + 2 * stuckBytes : Math.min(end, from + BLOCK_BYTES);
    const bytes = file.read(from, to, blockBuffer);
    const lines = findLines(bytes, to >= file.size);
    // A quoted cell may hold a line that the cache knows as a row, so a second try goes without it.
    scanBlock(scan, { bytes, ...lines }, at, end, stuckBytes === 0);
    if (at.offset > from) {
      stuckBytes = 0;
      continue;
    }
    if (stuckBytes && to >= file.size) throw unclosedQuote(at);
    if (bytes.length > Math.max(BLOCK_BYTES, limits.cellCharacters * ROW_BYTES_PER_CELL_CHARACTER))
      throw lines.ends.length > 0 ? unclosedQuote(at) : pastLimit('cellCharacters', limits, placeOf(at));
    stuckBytes = bytes.length;
  }
  return at;
}

interface Block extends Lines {
  bytes: Buffer;
}

/** Stops at the first row that the block does not hold whole. */
function scanBlock(scan: Scan, block: Block, at: Place, end: number, useCache: boolean): void {
  const { dialect, visitor } = scan;
  const { bytes, starts, ends } = block;
  const { records, spans, unknownRuns } = recognise(scan, block, useCache);
  const rows = parseRows(unknownRuns, dialect);
  if (!rows) throw locateBadBytes(block, dialect, at);

  const blockOffset = at.offset;
  for (let line = 0, nextRow = 0; line < ends.length && at.offset < end;) {
    const record = records[line] ?? UNKNOWN;
    let span = spans[line] ?? 1;
    if (record !== UNKNOWN) visitor.cache?.found(record, at);
    else {
      const cells = rows[nextRow++];
      if (!cells) return;
      span = linesOf(cells, dialect);
      for (let inner = 1; inner < span; inner++) if (records[line + inner] !== UNKNOWN) return;
      const source = bytes.subarray(starts[line], ends[line + span - 1]);
      checkSize(cells, source, scan.limits, at);
      if (span > 1 && dialect.kind === 'delimited') checkQuotes(cells, source, dialect, at);
      visitor.parsed(cells, at, source, span);
    }
    line += span;
    at.row += 1;
    at.line += span;
    at.offset = blockOffset + (starts[line] ?? 0);
  }
}

/** For each line, the known record that starts there and its number of lines; and the lines left to parse. */
function recognise(
  { dialect, visitor: { cache } }: Scan,
  block: Block,
  useCache: boolean,
): { records: Int32Array; spans: Int32Array; unknownRuns: Buffer[] } {
  const { bytes, starts, ends } = block;
  const records = new Int32Array(ends.length).fill(UNKNOWN);
  const spans = new Int32Array(ends.length);
  const unknownRuns: Buffer[] = [];
  let runStart = 0;
  const endRun = (line: number): void => {
    if (line > runStart) unknownRuns.push(bytes.subarray(starts[runStart], starts[line]));
  };
  for (let line = 0; cache && useCache && line < ends.length; line++) {
    const start = starts[line] ?? 0;
    let last = line;
    let record = cache.find(bytes, start, ends[line] ?? 0);
    if (record === UNKNOWN && dialect.kind === 'delimited') {
      last = guessLastLine(block, line, dialect.quote.charCodeAt(0));
      if (last > line) record = cache.find(bytes, start, ends[last] ?? 0);
    }
    if (record === UNKNOWN) continue;
    endRun(line);
    records[line] = record;
    spans[line] = last - line + 1;
    line = last;
    runStart = last + 1;
  }
  endRun(ends.length);
  return { records, spans, unknownRuns };
}

/** Where the quotes pair up. This only proposes bytes to look up: a match with a known record is the proof. */
function guessLastLine({ bytes, starts, ends }: Block, first: number, quote: number): number {
  let open = false;
  for (let line = first; line < ends.length; line++) {
    for (let byte = starts[line] ?? 0, end = ends[line] ?? 0; byte < end; byte++)
      if (bytes[byte] === quote) open = !open;
    if (!open) return line;
  }
  return first;
}

const placeOf = ({ row, line }: Place): Partial<Problem> => ({ row, line });

function checkSize(cells: Cell[], source: Buffer, limits: Limits, at: Place): void {
  if (cells.length > limits.columns && cells.some((cell, column) => column >= limits.columns && cell !== ''))
    throw pastLimit('columns', limits, placeOf(at));
  if (source.length <= limits.cellCharacters) return;
  if (cells.some((cell) => cellText(cell).length > limits.cellCharacters))
    throw pastLimit('cellCharacters', limits, placeOf(at));
}

/** csv-parse ends a quote that was never closed at the next quote of a later row, and keeps both marks. */
function checkQuotes(cells: Cell[], source: Buffer, { quote, encoding }: Delimited, at: Place): void {
  for (const cell of cells.map(cellText)) {
    if (!cell.startsWith(quote) || countLineBreaks(cell) === 0) continue;
    const properlyQuoted = quote + cell.replaceAll(quote, () => quote + quote) + quote;
    if (!decodeLoosely(source, encoding).includes(properlyQuoted)) throw unclosedQuote(at);
  }
}

function unclosedQuote(at: Place): FileRefused {
  return new FileRefused([
    problem('file.unclosed_quote', 'A quote opens a cell in this row and is never closed.', {
      ...placeOf(at),
      hint: `Close or remove the quote, or check that the file is complete. If this supplier never quotes cells, set file.quote to "".`,
    }),
  ]);
}

function locateBadBytes({ bytes, starts, ends }: Block, dialect: Dialect, at: Place): FileRefused {
  const encoding = dialect.kind === 'delimited' ? dialect.encoding : 'utf-8';
  const line = ends.findIndex((end, index) => !toUtf8(bytes.subarray(starts[index], end), encoding));
  const rowsBefore = parseRows(line > 0 ? [bytes.subarray(0, starts[line])] : [], dialect)?.length ?? 0;
  return badBytes(encoding, { row: at.row + rowsBefore, line: at.line + line });
}
