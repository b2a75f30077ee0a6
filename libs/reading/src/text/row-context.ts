import type { Cell } from '@feedwright/contracts';

/**
 * What a row takes from outside itself. It is stored as the row's first cell, so that the row's bytes say all that
 * it means, and segments, fingerprints and recovery need to know nothing of the rows above.
 */
export interface RowContext {
  sheet?: string;
  heading?: string;
  /** The values that its empty cells take from above. */
  filled?: [column: number, cell: Cell][];
  /** Why the row is no record. */
  ignored?: string;
}

/** A row's cells, with the empty ones filled down. */
export type Row = readonly Cell[] & { context?: RowContext };

type Spelled = [ignored: string, sheet: string, heading: string, ...filled: [number, Cell][]];

/** Rows in succession mostly share their context, so the last one is kept. */
let last = { json: '', cell: '' };
let lastRead: { cell: Cell; context: RowContext } = { cell: '', context: {} };

/** In hexadecimal, which no delimiter, quote or escape can be mistaken in. */
export function spellContext({ ignored = '', sheet = '', heading = '', filled = [] }: RowContext): string {
  const json = JSON.stringify([ignored, sheet, heading, ...filled] satisfies Spelled);
  if (json !== last.json) last = { json, cell: Buffer.from(json).toString('hex') };
  return last.cell;
}

export function readContext(cell: Cell = ''): RowContext {
  if (typeof cell !== 'string' || cell === '') return {};
  if (cell !== lastRead.cell) {
    // Written by spellContext, into a checksummed blob.
    const [ignored, sheet, heading, ...filled] = JSON.parse(Buffer.from(cell, 'hex').toString()) as Spelled;
    lastRead = { cell, context: { ignored: ignored || undefined, sheet, heading, filled } };
  }
  return lastRead.context;
}

/** Turns the cells of a stored row into the file's own, in place. */
export function unpackContext(cells: Cell[] & Row): void {
  cells.context = readContext(cells.shift());
  for (const [column, cell] of cells.context.filled ?? []) {
    while (cells.length < column) cells.push('');
    cells[column] = cell;
  }
}
