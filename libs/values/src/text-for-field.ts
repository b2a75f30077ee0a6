import { cellText, type Cell, type Field } from '@feedwright/contracts';
import { isMinorUnit } from './currency';

export const takesText = ({ type }: Field): boolean =>
  type === 'text' || type === 'reference' || type === 'enum';

/**
 * The text from which a field reads a cell. Text and codes are what the sheet shows. Amounts and dates are what it
 * stores, which no format has rounded, with the sign that changes their meaning.
 */
export function textForField(field: Field, cell: Cell): string {
  if (typeof cell !== 'object' || takesText(field)) return cellText(cell);
  if (cell.type !== 'number') return cell.value;
  if (field.type === 'gtin') return /^[\d -]+$/.test(cellText(cell)) ? cellText(cell) : cell.value;
  if (cell.percent !== undefined) return `${cell.percent}%`;
  return cell.currency && isMinorUnit(cell.currency) ? cell.value + cell.currency : cell.value;
}
