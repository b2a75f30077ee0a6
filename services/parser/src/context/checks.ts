import {
  FileRefused,
  problem,
  REPORT_CONTEXT_HEADERS,
  type Correction,
  type SheetSpan,
} from '@feedwright/contracts';
import { HEADING, misplacedCorrection, SHEET } from '@feedwright/reading';
import type { Table } from '../layout/many-sheets';

/** Otherwise a feed's workbook, saved as text, would import with every brand empty. */
export function checkContextIsThere({ header: { head, headers }, layout }: Table): void {
  const { fields } = layout;
  const columns = [layout, ...(layout.parts ?? [])].flatMap((part) => part.columns);
  const isDocument = head.headers !== undefined;
  const hasSheet = head.sheet !== undefined || headers.includes(REPORT_CONTEXT_HEADERS.sheet);
  const at = columns.findIndex(
    (column) => (column === SHEET && (isDocument || !hasSheet)) || (column === HEADING && isDocument),
  );
  if (at < 0) return;
  const name = columns[at] === SHEET ? 'sheet' : 'heading';
  throw new FileRefused([
    problem('column.missing', `The feed reads $${name}, and this kind of file has no ${name}s.`, {
      field: fields[at] ?? null,
      hint: isDocument ? 'Read an enclosing value instead, such as ../name.' : 'Send the workbook itself.',
    }),
  ]);
}

/** `sheets` is set for a feed that reads many, and `sheet` is otherwise the one that was read. */
export function checkCorrectedRows(
  corrections: readonly Correction[],
  sheets?: SheetSpan[],
  sheet?: string,
): void {
  const misplaced = misplacedCorrection(corrections, { sheets, sheet });
  if (misplaced) throw new FileRefused([misplaced]);
}
