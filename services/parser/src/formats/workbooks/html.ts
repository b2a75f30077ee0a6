import { pastLimit, type Cell, type FileRefused, type Limits } from '@feedwright/contracts';
import { Parser } from 'htmlparser2';
import { checkUnfinished, place } from '../bounds';
import { MarkedText } from '../marked-text';
import { MergedCells } from '../merges';
import { damaged, refused } from '../refusals';
import type { OpenOptions, SheetRow, Workbook } from '../sheet';
import { Spool, type SpooledSheet } from '../spool';
import { parseAll, readDocumentText } from '../text';

const NOT_SHOWN = new Set(['script', 'style']);
const STRUCTURE = new Set(['table', 'tr', 'td', 'th', 'p', 'div', 'li', ...NOT_SHOWN]);
const ROW_GROUPS = new Set(['thead', 'tbody', 'tfoot']);
const EMPTY = new Set(['br', 'hr', 'img', 'input', 'wbr']);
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
  constructor(private readonly page: Page) {
    super(page);
  }

  /** The parser reports no end tag of an element that encloses nothing, but it still ends a piece of text. */
  override onclosetag(start: number, endIndex: number): void {
    this.page.onEndTag();
    super.onclosetag(start, endIndex);
  }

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
    if (name === 'td' || name === 'th')
      table?.startCell(span(attributes.colspan), rowSpan(attributes.rowspan));
    else if (name === 'tr') table?.startRow(isHidden(attributes));
    else if (ROW_GROUPS.has(name)) table?.startRowGroup();
    else if (name === 'table') {
      this.openTables.push(new Table(this.spool.addSheet(`Table ${++this.tableCount}`), this.limits));
    } else if (NOT_SHOWN.has(name)) this.hiding = true;
    else if (name === 'frameset') this.isFrameset = true;
    else if (name === 'input' && attributes.type?.toLowerCase() === 'password') {
      throw webPage('that asks for a password');
    } else table?.openTag(name);
  }

  onEndTag(): void {
    this.openTables.at(-1)?.closeInlineTag();
  }

  ontext(text: string): void {
    if (!this.hiding) this.openTables.at(-1)?.append(text);
  }

  onclosetag(name: string): void {
    this.openTags--;
    const table = this.openTables.at(-1);
    if (name === 'td' || name === 'th') table?.endCell();
    else if (name === 'tr') table?.endRow(true);
    else if (name === 'table') this.openTables.pop()?.endRow();
    else if (NOT_SHOWN.has(name)) this.hiding = false;
    else if (STRUCTURE.has(name)) table?.closeTag(name);
  }

  /** Called in place of the parser's end, which would close the tables of a download that was cut short. */
  end(): void {
    if (this.tableCount === 0) throw webPage(this.isFrameset ? 'that only links to others' : 'with no table');
    if (this.openTables.length > 0) throw damaged('HTML table', 'it never ends');
  }
}

const span = (declared = '1'): number => Math.max(1, parseInt(declared, 10) || 1);
/** Zero means all the rows that are left in the group. */
const rowSpan = (declared?: string): number => (declared?.trim() === '0' ? Infinity : span(declared));

const isHidden = ({ hidden, style = '' }: Record<string, string | undefined>): boolean =>
  hidden !== undefined || /display:\s*none/i.test(style);

class Table {
  private rowNumber = 1;
  private cells: Cell[] = [];
  private columnIndex = 0;
  private cell: { columnIndex: number; text: MarkedText; inlineTags: string[] } | undefined;
  /** By column, the last row that a merged cell covers. */
  private coveredThrough: number[] = [];
  private merged: MergedCells;
  private isRowHidden = false;
  private startsGroup = false;

  constructor(
    private readonly sheet: SpooledSheet,
    private readonly limits: Limits,
  ) {
    this.merged = new MergedCells(limits);
  }

  /** No cell reaches from one group of rows into the next, whatever its rowspan says. */
  startRowGroup(): void {
    this.startsGroup = true;
  }

  startRow(hidden: boolean): void {
    this.endRow();
    this.isRowHidden = hidden;
    if (!this.startsGroup) return;
    this.startsGroup = false;
    this.coveredThrough = [];
    this.merged = new MergedCells(this.limits);
  }

  startCell(columns: number, rows: number): void {
    this.endCell();
    while ((this.coveredThrough[this.columnIndex] ?? 0) >= this.rowNumber) this.columnIndex++;
    this.cell = { columnIndex: this.columnIndex, text: new MarkedText(true), inlineTags: [] };
    const end = this.columnIndex + Math.min(columns, COLUMN_SPAN_MAX);
    for (let index = this.columnIndex; rows > 1 && index < Math.min(end, this.limits.columns); index++) {
      this.coveredThrough[index] = this.rowNumber + rows - 1;
    }
    if (rows > 1 || columns > 1) {
      const top = this.rowNumber;
      this.merged.open({ top, left: this.columnIndex, bottom: top + rows - 1, right: end - 1 });
    }
    this.columnIndex = end;
  }

  openTag(name: string): void {
    this.cell?.text.open(name);
    const open = this.cell?.inlineTags;
    if (open && open.length < OPEN_TAGS_MAX && !STRUCTURE.has(name) && !EMPTY.has(name)) open.push(name);
  }

  closeTag(name: string): void {
    this.cell?.text.close(name);
  }

  /** An end tag is taken to close the latest tag that is still open. */
  closeInlineTag(): void {
    const name = this.cell?.inlineTags.pop();
    if (name !== undefined) this.closeTag(name);
  }

  append(text: string): void {
    this.cell?.text.append(text);
    checkUnfinished(this.cell?.text.length ?? 0, this.limits);
  }

  endCell(): void {
    if (!this.cell) return;
    place(this.cells, this.cell.columnIndex, this.cell.text.finish(), this.limits);
    this.cell = undefined;
  }

  /** Cells may stand outside any `tr`, so the start of a row and the end of the table also end one. */
  endRow(evenWithoutCells = false): void {
    this.endCell();
    if (this.columnIndex === 0 && !evenWithoutCells) return;
    const row: SheetRow = { rowNumber: this.rowNumber++, cells: this.cells };
    if (this.isRowHidden) row.hidden = true;
    this.merged.fill(row);
    this.sheet.addRow(row);
    this.cells = [];
    this.columnIndex = 0;
  }
}
