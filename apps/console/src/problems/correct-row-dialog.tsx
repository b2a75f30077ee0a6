import type { ProblemRow, Reading } from '@feedwright/client';
import type { CorrectedFile } from '@feedwright/contracts/corrections';
import { columnLetter } from '@feedwright/contracts/headers';
import { placeInWords } from '@feedwright/contracts/sheets';
import { useState, type ReactNode } from 'react';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { TextField } from '../ui/text-field';
import { correctedValue } from './corrections';
import type { EditedCell } from './grid-cells';
import type { Fix } from './use-pending-fixes';

export const isMisshapen = ({ code }: ProblemRow): boolean =>
  code === 'row.extra_cells' || code === 'row.short';

interface Props {
  cell: EditedCell;
  reading: Reading;
  file: CorrectedFile;
  onFix: (fixes: Fix[]) => void;
  onClose: () => void;
}

/** In a row of the wrong length any cell may have slipped, so a person states each one that is read. */
export function CorrectRowDialog({ cell, reading, file, onFix, onClose }: Props): ReactNode {
  const { row, sheet, problem } = cell;
  const cells = problem.cells ?? [];
  const places = Object.entries(reading.places ?? {}).sort(([, a], [, b]) => a - b);
  const [values, setValues] = useState(
    () =>
      new Map(
        places.map(([field, column]) => {
          const original = cells[column] ?? '';
          return [column, correctedValue(file, { row, sheet, field, original }) ?? original];
        }),
      ),
  );
  const fixes = places.map(([field, column]): Fix => ({
    correction: { kind: 'cell', sheet, row, field, value: values.get(column) ?? '' },
  }));

  return (
    <Dialog
      title={`Correct ${placeInWords(cell)}`}
      submit="Correct"
      onSubmit={() => onFix(fixes)}
      onClose={onClose}
    >
      <Notice tone="bad" title={problem.message}>
        Put each value where it belongs. The file has: <bdi>{cells.join(' │ ')}</bdi>
      </Notice>
      {[...values].map(([column, value]) => (
        <TextField
          key={column}
          label={reading.headers[column] || `Column ${columnLetter(column)}`}
          value={value}
          onChange={(typed) => setValues(new Map(values).set(column, typed))}
          multiline={/[\r\n]/.test(cells[column] ?? '')}
          autoFocus={column === reading.places?.[cell.field]}
        />
      ))}
    </Dialog>
  );
}
