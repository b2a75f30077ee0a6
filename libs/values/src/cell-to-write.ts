import { cellText, spellList, spellMember, type Cell, type Field, type Value } from '@feedwright/contracts';
import { removeGuard } from './formula-guard';
import { membersOf } from './lists';
import { textForField } from './text-for-field';
import { TWO_READINGS } from './written-number';

/** A value as a cell that imports back without a setting: 1.234 gains a zero, so no one reads 1234. */
export function exportText(field: Field, value: Value): Value {
  if (field.type === 'list' && field.of === 'decimal' && value?.startsWith('['))
    return spellList(membersOf(value).map((member) => spellMember(field, withOneReading(member))));
  return field.type === 'decimal' && value !== null ? withOneReading(value) : value;
}

/**
 * A file's cell as text that reads the same when a report of bad rows is imported. `field` is the one
 * that its column fills, and `decimal` the separator that the feed sets or the column proved.
 */
export function reportText(cell: Cell, field?: Field, decimal: '.' | ',' = '.'): string {
  const text = field ? textForField(field, cell) : cellText(cell);
  const isAmount = field?.type === 'decimal' || field?.type === 'integer';
  return isAmount && typeof cell === 'object' && cell.type === 'number'
    ? text.replace(/^[-\d.]+/, (digits) => withOneReading(digits).replace('.', decimal))
    : removeGuard(text);
}

/** A person names a cell as the file has it, or as a report of problems showed it. */
export const spellingsOf = (cell: Cell | undefined, field: Field | undefined): string[] =>
  cell === undefined ? [] : [cellText(cell), reportText(cell, field, '.'), reportText(cell, field, ',')];

function withOneReading(number: string): string {
  return TWO_READINGS.test(number) ? `${number}0` : number;
}
