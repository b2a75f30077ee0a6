import type { Cell, Limits } from '@feedwright/contracts';
import { pastLimit } from '@feedwright/formats';
import { linesOf, parseRows, type Dialect } from './dialect';
import { checkQuotes, checkSize, locateBadBytes, placeOf, unclosedQuote } from './faults';
import { findLines, type Block } from './lines';
import type { Place } from './place';
import { recognise, UNKNOWN, type Known, type RowCache } from './recognise';
import type { TextFile } from './text-file';

const BLOCK_BYTES = 2 ** 17;
/** A row may be as long as this many cells at the limit. It bounds the search for a closing quote. */
const ROW_BYTES_PER_CELL_CHARACTER = 16;

const blockBuffer = Buffer.allocUnsafeSlow(BLOCK_BYTES);

export interface RowVisitor {
  /** `source` is the row's bytes without the line break. Neither it nor `at` outlives the call. */
  parsed(cells: Cell[], at: Place, source: Buffer, lines: number): void;
  /** Rows that were seen before are not parsed. */
  cache?: RowCache;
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
    const block = findLines(bytes, to >= file.size);
    // A quoted cell may hold a line that the cache knows as a row, so a second try goes without it.
    scanBlock(scan, block, at, end, stuckBytes === 0);
    if (at.offset > from) {
      stuckBytes = 0;
      continue;
    }
    if (stuckBytes && to >= file.size) throw unclosedQuote(at);
    if (bytes.length > Math.max(BLOCK_BYTES, limits.cellCharacters * ROW_BYTES_PER_CELL_CHARACTER))
      throw block.ends.length > 0 ? unclosedQuote(at) : pastLimit('cellCharacters', limits, placeOf(at));
    stuckBytes = bytes.length;
  }
  return at;
}

/** Stops at the first row that the block does not hold whole. */
function scanBlock(scan: Scan, block: Block, at: Place, end: number, useCache: boolean): void {
  const known = recognise(block, scan.dialect, useCache ? scan.visitor.cache : undefined);
  const rows = parseRows(known.unknownRuns, scan.dialect);
  if (!rows) throw locateBadBytes(block, scan.dialect, at);
  visitRows(scan, block, known, rows, at, end);
}

function visitRows(
  scan: Scan,
  block: Block,
  { records, spans }: Known,
  rows: Cell[][],
  at: Place,
  end: number,
): void {
  const { cache } = scan.visitor;
  const blockOffset = at.offset;
  for (let line = 0, nextRow = 0; line < records.length && at.offset < end;) {
    const record = records[line] ?? UNKNOWN;
    let span = spans[line] ?? 1;
    if (record !== UNKNOWN) cache?.found(record, at);
    else {
      const cells = nextRow < rows.length ? rows[nextRow++] : undefined;
      if (!cells) return;
      span = linesOf(cells, scan.dialect);
      for (let inner = 1; inner < span; inner++) if (records[line + inner] !== UNKNOWN) return;
      visitParsed(
        scan,
        cells,
        block.bytes.subarray(block.starts[line], block.ends[line + span - 1]),
        span,
        at,
      );
    }
    line += span;
    at.row += 1;
    at.line += span;
    at.offset = blockOffset + (block.starts[line] ?? 0);
  }
}

function visitParsed(
  { dialect, limits, visitor }: Scan,
  cells: Cell[],
  source: Buffer,
  lines: number,
  at: Place,
): void {
  checkSize(cells, source, limits, at);
  if (lines > 1 && dialect.kind === 'delimited') checkQuotes(cells, source, dialect, at);
  visitor.parsed(cells, at, source, lines);
}
