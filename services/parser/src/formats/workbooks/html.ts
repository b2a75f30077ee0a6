import { pastLimit, type Cell, type FileRefused, type Limits } from '@feedwright/contracts';
import { Parser } from 'htmlparser2';
import { checkUnfinished, place } from '../bounds';
import { damaged, refused } from '../refusals';
import type { OpenOptions, Workbook } from '../sheet';
import { Spool, type SpooledSheet } from '../spool';
import { parseAll, readDocumentText } from '../text';

const BLOCKS = new Set(['p', 'div', 'li']);
/** Marks where a block starts or ends. Several in a row make one line break. */
const BLOCK_EDGE = '\f';
const NOT_SHOWN = new Set(['script', 'style']);
const STRUCTURE = new Set(['table', 'tr', 'td', 'th', ...BLOCKS, ...NOT_SHOWN]);
/** HTML's own limit. */
const COLUMN_SPAN_MAX = 1_000;
/** Browsers stop nesting here. Sloppy pages leave many tags open, so the limit for XML is too low. */
const OPEN_TAGS_MAX = 512;

/** Reads each table of a web page as a sheet. Cells stay text, because nothing says how numbers are written. */
export function openHtml(path: string, options: OpenOptions): Promise<Workbook> {
  return Spool.fill(options, async (spool) => {
    const page = new Page(spool, options.limits);
    const parser = new TableParser(page);
    await parseAll(readDocumentText(path, 'html', options.settings.encoding), {
      write: (text) => {
        checkUnfinished((page.unfinished += text.length), options.limits);
        parser.write(text);
      },
      end: () => page.end(),
    });
  });
}

/** Other tags enclose nothing here, so a `font` that is never closed cannot keep its cell open. */
class TableParser extends Parser {
  protected override isVoidElement(name: string): boolean {
    return !STRUCTURE.has(name);
  }
}

function webPage(what: string): FileRefused {
  return refused('file.web_page', `The file is a web page ${what}, and not a catalog.`, {
    hint: 'The download probably gave a login or error page. Check its address and credentials.',
  });
}

class Page {
  unfinished = 0;
  private readonly openTables: Table[] = [];
  private tableCount = 0;
  private openTags = 0;
  private hiding = false;
  private isFrameset = false;

  constructor(
    private readonly spool: Spool,
    private readonly limits: Limits,
  ) {}

  onopentag(name: string, attributes: Record<string, string | undefined>): void {
    this.unfinished = 0;
    if (++this.openTags > OPEN_TAGS_MAX) {
      throw pastLimit('nestingDepth', { ...this.limits, nestingDepth: OPEN_TAGS_MAX }, { hint: null });
    }
    const table = this.openTables.at(-1);
    if (name === 'td' || name === 'th') table?.startCell(span(attributes.colspan), span(attributes.rowspan));
    else if (name === 'tr') table?.endRow();
    else if (name === 'table') {
      this.openTables.push(new Table(this.spool.addSheet(`Table ${++this.tableCount}`), this.limits));
    } else if (name === 'br') table?.append('\n');
    else if (BLOCKS.has(name)) table?.append(BLOCK_EDGE);
    else if (NOT_SHOWN.has(name)) this.hiding = true;
    else if (name === 'frameset') this.isFrameset = true;
    else if (name === 'input' && attributes.type?.toLowerCase() === 'password') {
      throw webPage('that asks for a password');
    }
  }

  ontext(text: string): void {
    if (!this.hiding) this.openTables.at(-1)?.append(text.replace(/[ \t\r\n\f]+/g, ' '));
  }

  onclosetag(name: string): void {
    this.openTags--;
    const table = this.openTables.at(-1);
    if (name === 'td' || name === 'th') table?.endCell();
    else if (name === 'tr') table?.endRow(true);
    else if (name === 'table') this.openTables.pop()?.endRow();
    else if (BLOCKS.has(name)) table?.append(BLOCK_EDGE);
    else if (NOT_SHOWN.has(name)) this.hiding = false;
  }

  /** Called in place of the parser's end, which would close the tables of a download that was cut short. */
  end(): void {
    if (this.tableCount === 0) throw webPage(this.isFrameset ? 'that only links to others' : 'with no table');
    if (this.openTables.length > 0) throw damaged('HTML table', 'it never ends');
  }
}

const span = (declared = '1'): number => Math.max(1, parseInt(declared, 10) || 1);

class Table {
  private rowNumber = 1;
  private cells: Cell[] = [];
  private columnIndex = 0;
  private cell: { columnIndex: number; text: string } | undefined;
  /** By column, the last row that a merged cell covers. */
  private readonly coveredThrough: number[] = [];

  constructor(
    private readonly sheet: SpooledSheet,
    private readonly limits: Limits,
  ) {}

  startCell(columns: number, rows: number): void {
    this.endCell();
    while ((this.coveredThrough[this.columnIndex] ?? 0) >= this.rowNumber) this.columnIndex++;
    this.cell = { columnIndex: this.columnIndex, text: '' };
    const end = this.columnIndex + Math.min(columns, COLUMN_SPAN_MAX);
    for (let index = this.columnIndex; rows > 1 && index < Math.min(end, this.limits.columns); index++) {
      this.coveredThrough[index] = this.rowNumber + rows - 1;
    }
    this.columnIndex = end;
  }

  append(text: string): void {
    if (this.cell) checkUnfinished((this.cell.text += text).length, this.limits);
  }

  endCell(): void {
    if (!this.cell) return;
    const text = this.cell.text.replace(/ {2,}/g, ' ').replace(/ ?(\n ?|\f[\f ]*)/g, '\n');
    place(this.cells, this.cell.columnIndex, text.trim(), this.limits);
    this.cell = undefined;
  }

  /** Cells may stand outside any `tr`, so the start of a row and the end of the table also end one. */
  endRow(evenWithoutCells = false): void {
    this.endCell();
    if (this.columnIndex === 0 && !evenWithoutCells) return;
    this.sheet.add(this.rowNumber++, this.cells);
    this.cells = [];
    this.columnIndex = 0;
  }
}
