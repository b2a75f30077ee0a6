import type { TextFile } from '@feedwright/blobs';
import { pastLimit, type Cell, type Limits } from '@feedwright/contracts';
import { findLines, sharedHasher, type Block } from '@feedwright/runtime';
import { countLines, parseRows, type Dialect } from './dialect';
import { checkQuotes, checkSize, endlessRow, locateBadBytes, mayEscapeQuotes, placeOf } from './faults';
import type { Place } from './place';
import { recognise, UNKNOWN, visitUnknownRuns, type Known, type RowCache } from './recognise';
import { unpackContext } from './row-context';

/** About this much is parsed at once. A block is longer where most rows are known, since each parse has a price. */
const BLOCK_BYTES = 2 ** 17;
const BLOCK_BYTES_MAX = 2 ** 22;
const ROW_BYTES_ALLOWED = 2 ** 19;
/** A row may be as long as this many cells at the limit. It bounds the search for a closing quote. */
const ROW_BYTES_PER_CELL_CHARACTER = 16;

/** Every block is read into this one buffer. Scanning is synchronous, so no two scans can meet in it. */
const blockBuffer = Buffer.allocUnsafeSlow(BLOCK_BYTES_MAX);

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

/**
 * Visits every row that starts before `end`, from the row boundary at `start`. Returns the place after them.
 *
 * The file is read in blocks, and each starts where the last whole row ended. If a block yields no row at all, the
 * scan is stuck on a long row. It then tries twice as many bytes each time, until the row fits or is past the limit.
 */
export function scanRows(scan: Scan, start: number, end: number): Place {
  const { file, limits } = scan;
  const at: Place = { offset: start, row: 0, line: 0 };
  let stuckBytes = 0;
  let blockBytes = BLOCK_BYTES;
  while (at.offset < Math.min(end, file.size)) {
    const from = at.offset;
    const to = stuckBytes ? from + 2 * stuckBytes : Math.min(end, from + blockBytes);
    // A quoted cell may hold a line that the cache knows as a row, so a second try goes without it.
    const cache = stuckBytes ? undefined : scan.visitor.cache;
    const { block, records } = readBlock(file, from, to, cache);
    const { bytes } = block;
    const parsedBytes = scanBlock(scan, block, recognise(block, records, scan.dialect, cache), at, end);
    // A long block pays only if little of it is parsed and most of it is used. Where a scan stops early in a block,
    // the rest is read and hashed again as part of the next one.
    const mostlyKnown =
      parsedBytes < Math.min(blockBytes / 4, 2 * BLOCK_BYTES) && at.offset - from > blockBytes / 2;
    blockBytes = mostlyKnown ? Math.min(BLOCK_BYTES_MAX, 2 * blockBytes) : BLOCK_BYTES;
    if (at.offset > from) {
      stuckBytes = 0;
      continue;
    }
    if (stuckBytes && to >= file.size) throw endlessRow(block, scan.dialect, at);
    if (
      stuckBytes &&
      bytes.length > Math.max(ROW_BYTES_ALLOWED, limits.cellCharacters * ROW_BYTES_PER_CELL_CHARACTER)
    )
      throw block.ends.length > 0
        ? endlessRow(block, scan.dialect, at)
        : pastLimit('cellCharacters', limits, placeOf(at));
    stuckBytes = stuckBytes ? bytes.length : Math.min(bytes.length, BLOCK_BYTES);
  }
  return at;
}

/**
 * A block's lines, and the record that the cache knows each as. If the text has a list of its lines, the bytes of the
 * known ones are not read, and their places in the block hold anything.
 */
function readBlock(
  file: TextFile,
  from: number,
  to: number,
  cache: RowCache | undefined,
): { block: Block; records: Int32Array } {
  const listed = cache && file.listedLines(from, to);
  if (!listed) {
    const block = findLines(file.read(from, to, blockBuffer), to >= file.size);
    const { length } = block.ends;
    return {
      block,
      records:
        cache?.findLines(sharedHasher().ofLines(block), length) ?? new Int32Array(length).fill(UNKNOWN),
    };
  }
  const { starts, ends, hashes } = listed;
  const records = cache.findLines(hashes, ends.length);
  visitUnknownRuns(records, starts, (start, end) =>
    file.readInto(blockBuffer, start, from + start, end - start),
  );
  return { block: { bytes: blockBuffer.subarray(0, starts.at(-1)), starts, ends }, records };
}

/** Stops at the first row that the block does not hold whole. Gives the number of bytes that it parsed. */
function scanBlock(scan: Scan, block: Block, known: Known, at: Place, end: number): number {
  const rows = parseRows(known.unknownRuns, scan.dialect);
  if (!rows)
    throw locateBadBytes(
      { ...block, bytes: scan.file.read(at.offset, at.offset + block.bytes.length) },
      scan.dialect,
      at,
    );
  visitRows(scan, block, known, rows, at, end);
  return known.unknownRuns.reduce((bytes, run) => bytes + run.length, 0);
}

function visitRows(scan: Scan, block: Block, known: Known, rows: Cell[][], at: Place, end: number): void {
  const { records } = known;
  const { bytes, starts, ends } = block;
  const { cache } = scan.visitor;
  const mayEscape = known.unknownRuns.some((run) => mayEscapeQuotes(run, scan.dialect));
  for (let line = 0, nextRow = 0; line < records.length && at.offset < end;) {
    if (cache && records[line] !== UNKNOWN) {
      line = visitKnown(cache, starts, known, line, at, end);
      continue;
    }
    const cells = nextRow < rows.length ? rows[nextRow++] : undefined;
    if (!cells) return;
    const span = countLines(cells, scan.dialect);
    for (let inner = 1; inner < span; inner++) if (records[line + inner] !== UNKNOWN) return;
    visitParsed(scan, cells, bytes.subarray(starts[line], ends[line + span - 1]), span, at, mayEscape);
    line = passRows(at, starts, line, 1, span);
  }
}

/**
 * Visits a run of known rows, and returns the line after it. This is a function of its own so that V8 can optimise
 * it early: in a daily file parsed rows are rare, and V8 discards fast code when it meets a branch that it has not
 * yet seen run.
 */
function visitKnown(
  cache: RowCache,
  starts: Block['starts'],
  known: Known,
  first: number,
  at: Place,
  end: number,
): number {
  const { records, spans } = known;
  let line = first;
  while (line < records.length && at.offset < end && records[line] !== UNKNOWN) {
    const rows = cache.found(known, starts, line, at);
    line = passRows(at, starts, line, rows, rows > 1 ? rows : (spans[line] ?? 1));
  }
  return line;
}

function passRows(at: Place, starts: Block['starts'], line: number, rows: number, span: number): number {
  at.row += rows;
  at.line += span;
  at.offset += (starts[line + span] ?? 0) - (starts[line] ?? 0);
  return line + span;
}

function visitParsed(
  { dialect, limits, visitor }: Scan,
  cells: Cell[],
  source: Buffer,
  lines: number,
  at: Place,
  mayEscape: boolean,
): void {
  // Text with context had its quotes checked when it was written out.
  if (dialect.hasContext) unpackContext(cells);
  checkSize(cells, source, limits, at);
  if ((lines > 1 || mayEscape) && dialect.kind === 'delimited' && !dialect.hasContext)
    checkQuotes(cells, source, dialect, at);
  visitor.parsed(cells, at, source, lines);
}
