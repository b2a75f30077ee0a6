import { columnLetter, Refusal } from '@feedwright/contracts';
import { protectApostrophe } from '@feedwright/values';
import type { Row } from './rows';

export const ROWS_MAX = 1_048_576;
const COLUMNS_MAX = 16_384;
const CELL_CHARACTERS_MAX = 32_767;

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const MAIN_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

/** Indexes into the cell formats of `STYLES_XML`. */
export const STYLE = { general: 0, text: 1, header: 2, date: 3, timestamp: 4 } as const;
const format = (numberFormat: number, font = 0): string =>
  `<xf numFmtId="${numberFormat}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
export const STYLES_XML =
  `${XML_DECLARATION}<styleSheet xmlns="${MAIN_NAMESPACE}">` +
  '<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>' +
  '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>' +
  '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>' +
  '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>' +
  '<fills count="2"><fill><patternFill patternType="none"/></fill>' +
  '<fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
  `<cellXfs count="5">${format(0)}${format(49)}${format(49, 1)}${format(164)}${format(165)}</cellXfs>` +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';

export interface ColumnLayout {
  header: string;
  style: number;
}

/** Everything up to the first row. Rows down to `frozenRows` stay in view. */
export function sheetStart(columns: readonly ColumnLayout[] = [], frozenRows = 0): string {
  const pane = `<pane ySplit="${frozenRows}" topLeftCell="A${frozenRows + 1}" activePane="bottomLeft" state="frozen"/>`;
  const widths = columns.map(({ header, style }, index) => {
    const width = Math.min(50, Math.max(20, header.length + 3));
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1" style="${style}"/>`;
  });
  return (
    `${XML_DECLARATION}<worksheet xmlns="${MAIN_NAMESPACE}">` +
    (frozenRows > 0 ? `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>` : '') +
    (widths.length > 0 ? `<cols>${widths.join('')}</cols>` : '') +
    '<sheetData>'
  );
}

export const sheetEnd = (afterRows = ''): string => `</sheetData>${afterRows}</worksheet>`;

/** By column. Writing a row costs by the number of pieces that it is joined from. */
const cellStarts: string[] = [];

/** Inline strings: they are never formulas, and need no table of all strings in memory. */
export function rowXml(cells: Row, rowNumber: number, style: number = STYLE.text): string {
  if (rowNumber > ROWS_MAX) throw tooLarge(`${ROWS_MAX} rows`);
  if (cells.length > COLUMNS_MAX) throw tooLarge(`${COLUMNS_MAX} columns`);
  let xml = `<row r="${rowNumber}">`;
  const afterColumn = [rowNumber, '" s="', style, '" t="inlineStr"><is><t'].join('');
  cells.forEach((cell, index) => {
    if (!cell) return;
    const text = protectApostrophe(cell);
    if (text.length > CELL_CHARACTERS_MAX) {
      throw tooLarge(
        `${CELL_CHARACTERS_MAX} characters in a cell, and ${columnLetter(index)}${rowNumber} has more`,
      );
    }
    const start = (cellStarts[index] ??= `<c r="${columnLetter(index)}`);
    const space = text.includes('\n') || text.trim() !== text ? ' xml:space="preserve">' : '>';
    xml += `${start}${afterColumn}${space}${escapeXml(text)}</t></is></c>`;
  });
  return `${xml}</row>`;
}

function tooLarge(limit: string): Refusal {
  return new Refusal('request.invalid', `A workbook holds at most ${limit}. Ask for CSV instead.`);
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
// eslint-disable-next-line no-control-regex -- XML cannot carry these, so the format spells them _x0001_
const UNSAFE = /[&<>"\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4})/g;

export function escapeXml(text: string): string {
  // Replacing is slow even where there is nothing to replace.
  if (text.search(UNSAFE) < 0) return text;
  return text.replace(
    UNSAFE,
    (character) =>
      ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}
