import { mkdtemp, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FileRefused, foldHeader, PAGES_END, pastLimit, type Cell } from '@feedwright/contracts';
import { place } from '../bounds';
import { damaged } from '../refusals';
import type { OpenOptions, Sheet, Workbook } from '../sheet';
import { Spool, type SpooledSheet } from '../spool';

const FRAME_BYTES_MAX = 32;
const FRAME = /^[^\n]*\n(\d{1,8})\n/;

type OpenPage = (path: string, options: OpenOptions) => Promise<Workbook>;

/**
 * Reads the pages of an API as one sheet. Each is opened as a document of its own, so a path means
 * what it would if that page were the whole file.
 */
export function openPages(path: string, options: OpenOptions, openPage: OpenPage): Promise<Workbook> {
  return Spool.fill(options, async (spool) => {
    let joined: JoinedSheet | undefined;
    let noRecords: unknown;
    for await (const content of pagesIn(path)) {
      const scratchFolder = await mkdtemp(join(options.scratchFolder, 'page-'));
      // A page of one record might not show where the records are.
      const settings = { ...options.settings, records: options.settings.records ?? joined?.sheet.name };
      let page: Workbook | undefined;
      try {
        await writeFile(join(scratchFolder, 'page'), content);
        page = await openPage(join(scratchFolder, 'page'), { ...options, settings, scratchFolder });
        for (const sheet of page.sheets) {
          joined ??= new JoinedSheet(spool.addSheet(sheet.name), options);
          await joined.append(sheet);
        }
      } catch (error) {
        // A page may be empty. The fetcher has seen to it that none is an error message.
        if (settings.records === undefined || !lacksRecords(error)) throw error;
        noRecords = error;
      } finally {
        await page?.close();
        await rm(scratchFolder, { recursive: true });
      }
    }
    if (!joined) throw noRecords ?? damaged('file of pages', 'it holds none');
  });
}

const lacksRecords = (error: unknown): boolean =>
  error instanceof FileRefused && error.problems[0]?.code === 'file.record_path';

async function* pagesIn(path: string): AsyncGenerator<Buffer> {
  await using file = await open(path);
  async function read(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  }
  for (let position = 0; ;) {
    const ahead = (await read(position, FRAME_BYTES_MAX)).toString('latin1');
    if (ahead === PAGES_END) return;
    const [frame = '', length] = FRAME.exec(ahead) ?? [];
    const content = length && (await read(position + frame.length, Number(length)));
    if (!content || content.length < Number(length)) throw damaged('file of pages', 'its end is missing');
    position += frame.length + content.length;
    yield content;
  }
}

/** Pages have their paths in different orders, and some lack a path that others have. */
class JoinedSheet {
  private readonly headers: string[] = [];
  private readonly indexes = new Map<string, number>();
  private recordCount = 0;

  constructor(
    readonly sheet: SpooledSheet,
    private readonly options: OpenOptions,
  ) {
    sheet.headers = this.headers;
  }

  async append(page: Sheet): Promise<void> {
    const indexes = (page.headers ?? []).map((header) => this.indexOf(header));
    const recordsBefore = this.recordCount;
    for await (const rows of page.rows()) {
      for (const { rowNumber, cells } of rows) {
        const moved: Cell[] = [];
        for (const [from, cell] of cells.entries()) {
          const to = indexes[from];
          if (to !== undefined) place(moved, to, cell, this.options.limits);
        }
        this.sheet.add((this.recordCount = recordsBefore + rowNumber), moved);
      }
    }
  }

  private indexOf(header: string): number | undefined {
    const folded = foldHeader(header);
    // One page may spell a selector as the file does, and another as the feed does.
    const path = header.includes('[') ? folded : header;
    if (header === '' || this.indexes.has(path)) return this.indexes.get(path);
    const { limits, wantedHeaders } = this.options;
    const isUnread = wantedHeaders?.every((wanted) => foldHeader(wanted) !== folded);
    // Paths that the feed does not read must leave room for those that it does.
    if (this.headers.length >= limits.columns / 2 && isUnread) return undefined;
    if (this.headers.length >= limits.columns) throw pastLimit('columns', limits);
    this.indexes.set(path, this.headers.length);
    return this.headers.push(header) - 1;
  }
}
