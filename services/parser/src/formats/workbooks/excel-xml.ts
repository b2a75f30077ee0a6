import type { Cell, Limits } from '@feedwright/contracts';
import { boundedText, place } from '../bounds';
import type { Attributes, TreeListener } from '../documents/tree';
import { xmlParser } from '../documents/xml-parser';
import { MergedCells } from '../merges';
import { damaged } from '../refusals';
import type { OpenOptions, SheetRow, Workbook } from '../sheet';
import { Spool } from '../spool';
import type { SpooledSheet } from '../spool';
import { parseAll, readDocumentText } from '../text';
import { GENERAL, parseNumberFormat } from './number-format';
import type { NumberFormat } from './number-format';
import { isoDateCell, NO_RESULT, numericCell, shownDate } from './stored-cells';
import { localName } from './workbook-part';

/** Formats that this dialect writes by name. The other names say nothing about a cell's meaning. */
const NAMED_FORMATS: [RegExp, NumberFormat][] = [
  [/^Medium Date$/, parseNumberFormat('dd-mmm-yy')],
  [/^Short Time$/, parseNumberFormat('h:mm')],
  [/^Percent$/, parseNumberFormat('0.00%')],
  [/^(Fixed|Standard)$/, parseNumberFormat('0.00')],
  [/^(General|Long|Short) Date$/, { kind: 'date' }],
  [/^(Long|Medium) Time$/, { kind: 'time' }],
  [/^Euro Currency$/, { kind: 'number', currency: '€' }],
  [/^(General Number|Currency|Scientific|Yes\/No|True\/False|On\/Off)$/, GENERAL],
];

/** Streams an "XML Spreadsheet 2003", which many shop systems export under the name .xls. */
export function openExcelXml(path: string, options: OpenOptions): Promise<Workbook> {
  const { limits, settings } = options;
  return Spool.fill(options, (spool) =>
    parseAll(
      readDocumentText(path, 'xml', settings.encoding),
      xmlParser(new Spreadsheet(spool, limits), limits),
    ),
  );
}

class Spreadsheet implements TreeListener {
  private readonly path: string[] = [];
  private readonly formats = new Map<string | undefined, NumberFormat>();
  private style: string | undefined;
  private sheet: SpooledSheet | undefined;
  private row: Attributes = {};
  private rowNumber = 0;
  private cells: Cell[] = [];
  private cell: Attributes = {};
  private columnNumber = 0;
  private data: { type: string | undefined; text: string; depth: number } | undefined;
  private inData = false;
  private merged: MergedCells;
  /** By column number, the style of the cells that name none. */
  private columnStyles: (string | undefined)[] = [];

  constructor(
    private readonly spool: Spool,
    private readonly limits: Limits,
  ) {
    this.merged = new MergedCells(limits);
  }

  open(tag: string, prefixed: Attributes = {}): void {
    const name = localName(tag);
    const parent = this.path.at(-1);
    const depth = this.path.push(name);
    const attributes: Attributes = {};
    for (const key in prefixed) attributes[localName(key)] = prefixed[key];

    if (name === 'Cell' && parent === 'Row') {
      this.cell = attributes;
      this.columnNumber = advance(this.columnNumber, attributes.Index);
      this.data = undefined;
    } else if (name === 'Data' && parent === 'Cell') {
      this.data = { type: attributes.Type, text: '', depth };
      this.inData = true;
    } else if (name === 'Row' && parent === 'Table') {
      this.row = attributes;
      this.rowNumber = advance(this.rowNumber, attributes.Index);
      this.columnNumber = 0;
    } else if (name === 'Column' && parent === 'Table') {
      const first = advance(Math.max(0, this.columnStyles.length - 1), attributes.Index);
      const last = Math.min(first + extent(attributes.Span), this.limits.columns);
      for (let column = first; column <= last; column++) this.columnStyles[column] = attributes.StyleID;
    } else if (name === 'Worksheet') {
      this.merged = new MergedCells(this.limits);
      this.columnStyles = [];
      this.sheet = this.spool.addSheet(attributes.Name ?? '');
      this.rowNumber = 0;
    } else if (name === 'Style') {
      this.style = attributes.ID;
      this.formats.set(this.style, this.formats.get(attributes.Parent) ?? GENERAL);
    } else if (name === 'NumberFormat' && attributes.Format !== undefined) {
      const code = attributes.Format;
      this.formats.set(
        this.style,
        NAMED_FORMATS.find(([named]) => named.test(code))?.[1] ?? parseNumberFormat(code),
      );
    }
  }

  value(text: Cell): void {
    if (this.data && this.inData) this.data.text = boundedText(this.data.text + String(text), this.limits);
    else if (this.sheet && this.path.at(-1) === 'Visible')
      this.sheet.hidden = String(text).includes('Hidden');
  }

  close(): void {
    if (this.path.length === this.data?.depth) this.inData = false;
    const name = this.path.pop();
    const parent = this.path.at(-1);
    if (name === 'Cell' && parent === 'Row') {
      const [top, left] = [this.rowNumber, this.columnNumber - 1];
      const [down, across] = [extent(this.cell.MergeDown), extent(this.cell.MergeAcross)];
      place(this.cells, left, this.storedCell(), this.limits);
      if (down + across > 0) this.merged.open({ top, left, bottom: top + down, right: left + across });
      this.columnNumber += across;
    } else if (name === 'Row' && parent === 'Table') {
      const row: SheetRow = { rowNumber: this.rowNumber, cells: this.cells };
      if (this.row.Hidden === '1') row.hidden = true;
      this.merged.fill(row);
      this.sheet?.addRow(row);
      this.rowNumber += extent(this.row.Span);
      this.cells = [];
    }
  }

  private storedCell(): Cell {
    const { type, text = '' } = this.data ?? {};
    if (text === '') return this.cell.Formula !== undefined && type !== 'String' ? NO_RESULT : '';
    const style = this.cell.StyleID ?? this.row.StyleID ?? this.columnStyles[this.columnNumber];
    const format = this.formats.get(style) ?? GENERAL;
    switch (type) {
      case 'Number':
        return numericCell(text, format);
      case 'DateTime':
        // A time of day is stored on the day before the first date.
        return shownDate(isoDateCell(text.replace(/^1899-12-31T/, '')), format);
      case 'Boolean':
        return text === '1';
      case 'Error':
        return { type: 'error', value: text };
      default:
        return text;
    }
  }
}

function extent(declared = '0'): number {
  if (!/^\d+$/.test(declared)) throw damaged('workbook', 'a position is not a number');
  return Number(declared);
}

function advance(previous: number, declared: string | undefined): number {
  const next = declared === undefined ? previous + 1 : extent(declared);
  if (next <= previous) throw damaged('workbook', 'its rows or cells are out of order');
  return next;
}
