import { pastLimit, type Cell, type Limits } from '@feedwright/contracts';
import { boundedText, checkRowNumber, place } from '../bounds';
import { damaged } from '../refusals';
import type { SheetRow } from '../sheet';
import { GENERAL, type NumberFormat } from '../workbooks/number-format';
import { isoDateCell, NO_RESULT, numericCell, shownDate } from '../workbooks/stored-cells';
import type { Attributes, PartListener } from '../workbooks/workbook-part';
import { RichText, unescapeOffice } from './rich-text';
import type { SharedStrings } from './shared-strings';

/** What the rest of a workbook says about the cells of its sheets. */
export interface CellContext {
  /** By style index. */
  formats: NumberFormat[];
  strings: SharedStrings;
  date1904: boolean;
  /** The producer calculated nothing and asks Excel to do it. */
  awaitsCalculation: boolean;
  limits: Limits;
}

/** A cell, or the index of a shared string that may not have been read yet. */
type StoredCell = Cell | number;

/** Gathers the rows of one worksheet. Positions come from the cells, never from the declared dimension. */
export class Worksheet implements PartListener {
  private finished: { rowNumber: number; hidden: boolean; stored: StoredCell[] }[] = [];
  private lastString = -1;
  private inData = false;
  private rowNumber = 0;
  private hidden = false;
  private stored: StoredCell[] = [];
  private columnIndex = -1;
  private type: string | undefined;
  private style: string | undefined;
  private hasFormula = false;
  private value: string | undefined;
  private inValue = false;
  private inline: RichText | undefined;

  constructor(private readonly context: CellContext) {}

  open(name: string, attributes: Attributes): void {
    if (!this.inData) this.inData = name === 'sheetData';
    else if (name === 'c') this.startCell(attributes());
    else if (name === 'v') {
      this.inValue = true;
      this.value = '';
    } else if (name === 'row') this.startRow(attributes());
    else if (name === 'f') this.hasFormula = true;
    else if (name === 'is') this.inline = new RichText(this.context.limits);
    else this.inline?.open(name);
  }

  text(text: string): void {
    if (this.inValue) this.value = boundedText(this.value + text, this.context.limits);
    else this.inline?.text(text);
  }

  close(name: string): void {
    if (!this.inData) return;
    if (name === 'v') this.inValue = false;
    else if (name === 'c') this.endCell();
    else if (name === 'row') this.endRow();
    else if (name === 'sheetData') this.inData = false;
    else this.inline?.close(name);
  }

  /** The rows that have ended since the last call. */
  async takeRows(): Promise<SheetRow[]> {
    const { strings, limits } = this.context;
    await strings.loadThrough(this.lastString);
    const rows: SheetRow[] = [];
    for (const { rowNumber, hidden, stored } of this.finished) {
      const cells: Cell[] = [];
      for (let index = 0; index < stored.length; index++) {
        const cell = stored[index] ?? '';
        place(cells, index, typeof cell === 'number' ? strings.at(cell) : cell, limits);
      }
      if (cells.length === 0) continue;
      checkRowNumber(rowNumber, limits);
      rows.push(hidden ? { rowNumber, cells, hidden } : { rowNumber, cells });
    }
    this.finished = [];
    return rows;
  }

  private startRow({ r: declared, hidden }: ReturnType<Attributes>): void {
    const rowNumber = declared === undefined ? this.rowNumber + 1 : Number(declared);
    if (!Number.isInteger(rowNumber) || rowNumber <= this.rowNumber) {
      throw damaged('workbook', `the rows after row ${this.rowNumber} are out of order`);
    }
    this.rowNumber = rowNumber;
    this.hidden = hidden === '1' || hidden === 'true';
    this.columnIndex = -1;
  }

  private endRow(): void {
    if (this.stored.length === 0) return;
    this.finished.push({ rowNumber: this.rowNumber, hidden: this.hidden, stored: this.stored });
    this.stored = [];
  }

  private startCell({ r, t, s }: ReturnType<Attributes>): void {
    this.columnIndex = r === undefined ? this.columnIndex + 1 : columnIndexOf(r);
    this.type = t;
    this.style = s;
    this.hasFormula = false;
    this.value = undefined;
    this.inline = undefined;
  }

  private endCell(): void {
    const cell = this.cell();
    if (cell === '') return;
    const { limits } = this.context;
    if (this.columnIndex >= limits.columns) throw pastLimit('columns', limits, { row: this.rowNumber });
    if (this.columnIndex < 0 || this.stored[this.columnIndex] !== undefined) {
      throw damaged('workbook', `a cell in row ${this.rowNumber} has no place of its own`);
    }
    this.stored[this.columnIndex] = cell;
  }

  private cell(): StoredCell {
    const { value, type, context } = this;
    if (this.inline) return this.inline.take();
    if (this.hasFormula && this.lacksResult()) return NO_RESULT;
    if (!value) return '';
    switch (type) {
      case 's':
        return this.stringIndex(value);
      case 'str':
      case 'inlineStr':
        return unescapeOffice(value);
      case 'b':
        return value === '1' || value === 'true';
      case 'e':
        return { type: 'error', value };
      case 'd':
        return shownDate(isoDateCell(value), this.format());
      default:
        return numericCell(value, this.format(), context.date1904);
    }
  }

  private format(): NumberFormat {
    return this.context.formats[Number(this.style ?? 0)] ?? GENERAL;
  }

  private lacksResult(): boolean {
    // XlsxWriter stores 0 for every formula, which would otherwise become a price.
    if (this.value === '0') return this.context.awaitsCalculation;
    if (this.value === '') return this.type !== 'str' || this.context.awaitsCalculation;
    return this.value === undefined;
  }

  private stringIndex(value: string): number {
    const index = Number(value);
    if (!Number.isInteger(index) || index < 0) {
      throw damaged('workbook', `a cell in row ${this.rowNumber} refers to no text`);
    }
    if (index > this.lastString) this.lastString = index;
    return index;
  }
}

/** From a reference such as `AB12`; -1 when it starts with no letter. */
function columnIndexOf(reference: string): number {
  let column = 0;
  for (let index = 0; index < reference.length; index++) {
    const letter = (reference.charCodeAt(index) | 0x20) - 0x60;
    if (letter < 1 || letter > 26) break;
    column = column * 26 + letter;
  }
  return column - 1;
}
