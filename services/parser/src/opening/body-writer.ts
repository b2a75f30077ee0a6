import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pastLimit, type Limits } from '@feedwright/contracts';

const WRITE_CHARACTERS = 2 ** 15;

/** Hears that the first `bytes` of a body that is still being written are whole rows. */
export type GrowthListener = (path: string, bytes: number) => void;

/** Writes rows out as a local text. An empty row is an empty line, so that lines count as a sheet's rows do. */
export class BodyWriter implements Disposable {
  readonly path: string;
  /** The rows of the sheets that are done. */
  rowsBefore = 0;
  /** It runs on from sheet to sheet. */
  lastRow: number;
  private readonly file: number;
  private lines = '';
  private characters = 0;

  constructor(
    scratchFolder: string,
    private readonly limits: Limits,
    private readonly headerRow: number,
    private readonly onGrowth: GrowthListener,
  ) {
    this.path = join(scratchFolder, 'body');
    this.file = openSync(this.path, 'w');
    this.lastRow = headerRow;
  }

  /** `line` ends in a line break. */
  add(rowNumber: number, line: string): void {
    const row = this.rowsBefore + rowNumber;
    if (row - this.headerRow > this.limits.rows) throw pastLimit('rows', this.limits, { row: rowNumber });
    this.lines += '\n'.repeat(row - this.lastRow - 1) + line;
    this.lastRow = row;
    if (this.lines.length < WRITE_CHARACTERS) return;
    this.flush();
    this.onGrowth(this.path, fstatSync(this.file).size);
  }

  endSheet(): void {
    this.flush();
    this.rowsBefore = this.lastRow;
  }

  [Symbol.dispose](): void {
    closeSync(this.file);
  }

  private flush(): void {
    const { limits } = this;
    // Many cells may share one long string, so a small workbook can spell out to any size.
    if ((this.characters += this.lines.length) > limits.unpackedBytes)
      throw pastLimit('unpackedBytes', limits);
    // Handing so little to another thread would cost more than writing it.
    writeFileSync(this.file, this.lines);
    this.lines = '';
  }
}
