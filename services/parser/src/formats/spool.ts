import { writeFileSync } from 'node:fs';
import { mkdtemp, open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { cellText, pastLimit, type Cell, type Limits } from '@feedwright/contracts';
import { BATCH_ROWS_MAX, checkRowCharacters, checkRowNumber, checkSheetCount } from './bounds';
import type { OpenOptions, Sheet, SheetRow, Workbook } from './sheet';

const BATCH_CHARACTERS_MAX = 2 ** 18;

/** Equal rows in succession stay one entry, however many a file claims. */
type Run = [rowNumber: number, cells: Cell[], count: number, marks?: Pick<SheetRow, 'spans' | 'hidden'>];
interface Extent {
  position: number;
  length: number;
}

/**
 * Keeps rows in a scratch file. In formats that name their last sheet or column only at the end,
 * this lets a file be parsed once and its rows be read as often as the caller likes.
 */
export class Spool {
  private readonly sheets: SpooledSheet[] = [];
  private bytes = 0;

  private constructor(
    private readonly file: FileHandle,
    readonly limits: Limits,
  ) {}

  static async fill(options: OpenOptions, parse: (spool: Spool) => Promise<void>): Promise<Workbook> {
    const file = await open(join(await mkdtemp(join(options.scratchFolder, 'rows-')), 'rows'), 'w+');
    const spool = new Spool(file, options.limits);
    try {
      await parse(spool);
      for (const sheet of spool.sheets) sheet.flush();
    } catch (error) {
      await file.close();
      throw error;
    }
    return { sheets: spool.sheets, close: () => file.close() };
  }

  addSheet(name: string): SpooledSheet {
    checkSheetCount(this.sheets.length + 1, this.limits);
    const sheet = new SpooledSheet(name, this);
    this.sheets.push(sheet);
    return sheet;
  }

  /** Synchronous, because parsers call back without waiting. */
  write(runs: Run[]): Extent {
    const bytes = Buffer.from(JSON.stringify(runs));
    const position = this.bytes;
    this.bytes += bytes.length;
    if (this.bytes > this.limits.unpackedBytes) throw pastLimit('unpackedBytes', this.limits);
    writeFileSync(this.file.fd, bytes);
    return { position, length: bytes.length };
  }

  async read({ position, length }: Extent): Promise<Run[]> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(length), 0, length, position);
    return JSON.parse(buffer.toString('utf8', 0, bytesRead));
  }
}

export class SpooledSheet implements Sheet {
  hidden = false;
  headers?: string[];
  private readonly extents: Extent[] = [];
  private runs: Run[] = [];
  private characters = 0;

  constructor(
    readonly name: string,
    private readonly spool: Spool,
  ) {}

  add(rowNumber: number, cells: Cell[]): void {
    this.addRow({ rowNumber, cells });
  }

  addRow({ rowNumber, cells, spans, hidden }: SheetRow, count = 1): void {
    if (cells.length === 0) return;
    checkRowNumber(rowNumber + count - 1, this.spool.limits);
    for (const cell of cells) this.characters += cellText(cell).length + 1;
    checkRowCharacters(this.characters, this.spool.limits);
    this.runs.push(
      spans || hidden ? [rowNumber, cells, count, { spans, hidden }] : [rowNumber, cells, count],
    );
    if (this.runs.length >= BATCH_ROWS_MAX || this.characters >= BATCH_CHARACTERS_MAX) this.flush();
  }

  flush(): void {
    if (this.runs.length > 0) this.extents.push(this.spool.write(this.runs));
    this.runs = [];
    this.characters = 0;
  }

  async *rows(): AsyncGenerator<SheetRow[]> {
    for (const extent of this.extents) {
      let batch: SheetRow[] = [];
      for (const [rowNumber, cells, count, marks] of await this.spool.read(extent)) {
        for (let copy = 0; copy < count; copy++) {
          batch.push({
            rowNumber: rowNumber + copy,
            cells: copy === count - 1 ? cells : [...cells],
            ...marks,
          });
          if (batch.length < BATCH_ROWS_MAX) continue;
          yield batch;
          batch = [];
        }
      }
      if (batch.length > 0) yield batch;
    }
  }
}
