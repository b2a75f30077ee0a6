import { pastLimit, type Cell, type Limits } from '@feedwright/contracts';
import { boundedText, checkRowNumber, place } from '../bounds';
import { MergedCells } from '../merges';
import { Archive } from '../packing/archive';
import { unknownFormat } from '../packing/sniff';
import { damaged, needsPassword } from '../refusals';
import type { OpenOptions, SheetRow, Workbook } from '../sheet';
import { Spool, type SpooledSheet } from '../spool';
import { odsCell } from './ods-cell';
import { attribute, readPart, type Attributes, type PartListener } from './workbook-part';

/** Streams an OpenDocument spreadsheet. SheetJS would expand a row that claims a billion repeats. */
export async function openOds(path: string, options: OpenOptions): Promise<Workbook> {
  const { limits } = options;
  const archive = await Archive.open(path, limits);
  try {
    const open = (name: string): void => {
      if (name === 'encryption-data') throw needsPassword('workbook');
    };
    await readPart(archive, 'META-INF/manifest.xml', { open }, limits);
    return await Spool.fill(options, async (spool) => {
      const content = new Content(spool, limits);
      await readPart(archive, 'content.xml', content, limits);
      if (!content.isSpreadsheet) throw unknownFormat('an OpenDocument file but no spreadsheet');
    });
  } finally {
    archive.close();
  }
}

const COVERED_CELL = 'covered-table-cell';
/** The children of a cell that hold its text. Others are comments and drawings. */
const isParagraph = (name: string): boolean => name === 'p' || name === 'h';

interface OpenCell {
  stored: ReturnType<Attributes>;
  shown: string | undefined;
  /** It lies under a merged cell, so nobody sees what it holds. */
  covered: boolean;
  /** How far below the cell the parser is. */
  depth: number;
  inParagraph: boolean;
}

class Content implements PartListener {
  isSpreadsheet = false;
  private readonly hiddenStyles = new Set<string | undefined>();
  private styleName: string | undefined;
  private sheet: SpooledSheet | undefined;
  private rowNumber = 1;
  private rowRepeats = 1;
  private rowHidden = false;
  private merged: MergedCells;
  private cells: Cell[] = [];
  private columnIndex = 0;
  private cell: OpenCell | undefined;

  constructor(
    private readonly spool: Spool,
    private readonly limits: Limits,
  ) {
    this.merged = new MergedCells(limits);
  }

  open(name: string, attributes: Attributes): void {
    if (this.cell) this.openInCell(this.cell, name, attributes);
    else if (name === 'table-cell' || name === COVERED_CELL)
      this.cell = {
        stored: attributes(),
        shown: undefined,
        covered: name === COVERED_CELL,
        depth: 0,
        inParagraph: false,
      };
    else if (name === 'table-row') this.startRow(attributes());
    else if (name === 'table' && this.isSpreadsheet) this.startSheet(attributes);
    else if (name === 'spreadsheet') this.isSpreadsheet = true;
    else if (name === 'style') this.styleName = attribute(attributes, 'name');
    else if (name === 'table-properties' && attribute(attributes, 'display') === 'false') {
      this.hiddenStyles.add(this.styleName);
    }
  }

  text(text: string): void {
    if (this.cell?.inParagraph) this.cell.shown = boundedText(this.cell.shown + text, this.limits);
  }

  close(name: string): void {
    if (this.cell) {
      if (this.cell.depth === 0) this.endCell(this.cell);
      else if (--this.cell.depth === 0) this.cell.inParagraph = false;
    } else if (name === 'table-row') this.endRow();
    else if (name === 'table') this.sheet?.flush();
  }

  private startSheet(attributes: Attributes): void {
    this.sheet = this.spool.addSheet(attribute(attributes, 'name') ?? '');
    this.sheet.hidden = this.hiddenStyles.has(attribute(attributes, 'style-name'));
    this.rowNumber = 1;
    this.merged = new MergedCells(this.limits);
  }

  private startRow(stored: ReturnType<Attributes>): void {
    this.rowRepeats = count(stored['table:number-rows-repeated']);
    this.rowHidden = (stored['table:visibility'] ?? 'visible') !== 'visible';
  }

  private endRow(): void {
    const { cells, merged, rowHidden } = this;
    const end = this.rowNumber + this.rowRepeats;
    // A merge may end among the repeats, so those that it reaches go one by one.
    for (
      let rowNumber = this.rowNumber, repeats: number;
      cells.length > 0 && rowNumber < end;
      rowNumber += repeats
    ) {
      const isMerged = merged.reaches(rowNumber);
      repeats = isMerged ? 1 : end - rowNumber;
      checkRowNumber(rowNumber, this.limits);
      const row: SheetRow = { rowNumber, cells: isMerged ? [...cells] : cells };
      if (rowHidden) row.hidden = true;
      merged.fill(row);
      this.sheet?.addRow(row, repeats);
    }
    this.rowNumber = end;
    this.cells = [];
    this.columnIndex = 0;
  }

  private openInCell(cell: OpenCell, name: string, attributes: Attributes): void {
    if (cell.depth++ === 0 && isParagraph(name)) {
      cell.inParagraph = true;
      cell.shown = cell.shown === undefined ? '' : boundedText(`${cell.shown}\n`, this.limits);
    } else if (name === 's') {
      const spaces = count(attribute(attributes, 'c'));
      if (spaces > this.limits.cellCharacters) throw pastLimit('cellCharacters', this.limits);
      this.text(' '.repeat(spaces));
    } else if (name === 'tab') this.text('\t');
    else if (name === 'line-break') this.text('\n');
  }

  private endCell({ stored, shown, covered }: OpenCell): void {
    const cell = covered ? '' : odsCell(stored, shown);
    const [rows, columns] = [stored['table:number-rows-spanned'], stored['table:number-columns-spanned']];
    if (cell !== '' && (rows ?? columns)) {
      const [top, left] = [this.rowNumber, this.columnIndex];
      this.merged.open({ top, left, bottom: top + count(rows) - 1, right: left + count(columns) - 1 });
    }
    const end = this.columnIndex + count(stored['table:number-columns-repeated']);
    for (let index = this.columnIndex; cell !== '' && index < end; index++) {
      place(this.cells, index, cell, this.limits);
    }
    this.columnIndex = end;
    this.cell = undefined;
  }
}

function count(declared = '1'): number {
  if (!/^0*[1-9]\d*$/.test(declared))
    throw damaged('workbook', 'a repeat count or a span is not a positive number');
  return Number(declared);
}
