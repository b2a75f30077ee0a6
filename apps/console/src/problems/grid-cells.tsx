import type { ProblemRow } from '@feedwright/client';
import { CorrectedFile } from '@feedwright/contracts/corrections';
import { placeInWords } from '@feedwright/contracts/sheets';
import { Pencil } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { Button } from 'react-aria-components/Button';
import { Value } from '../ui/value';
import { correctedValue, type CellPlace } from './corrections';
import type { Grid, GridColumn } from './grid-layout';

export interface EditedCell extends CellPlace {
  header: string;
  problem: ProblemRow;
}

interface Editing {
  /** With all corrections, sent or not. */
  file: CorrectedFile;
  unsent: CorrectedFile;
  grid: Grid;
  edit?: (cell: EditedCell) => void;
}

/** Cells read this themselves, so a correction redraws only the rows in sight. */
export const EditingContext = createContext<Editing>({
  file: new CorrectedFile([]),
  unsent: new CorrectedFile([]),
  grid: { rows: [], culprit: undefined, others: [] },
});

function placeOf({ row, sheet, cells }: ProblemRow, column: GridColumn | undefined): CellPlace | undefined {
  if (row === null || column?.field === undefined) return undefined;
  return { row, sheet, field: column.field, original: cells?.[column.index] ?? '' };
}

/** Whether the cell at fault is corrected, or any cell where the whole row is at fault. */
export const isCorrected = (file: CorrectedFile, problem: ProblemRow, { culprit, others }: Grid): boolean =>
  (culprit ? [culprit] : others).some((column) => {
    const place = placeOf(problem, column);
    return place && correctedValue(file, place) !== undefined;
  });

export function FileCell({
  problem,
  column,
  isCulprit,
}: {
  problem: ProblemRow;
  column: GridColumn;
  isCulprit?: boolean;
}): ReactNode {
  const { file, unsent, edit } = use(EditingContext);
  const place = placeOf(problem, column);
  const text = (place && correctedValue(file, place)) ?? problem.cells?.[column.index];
  const isExcluded = problem.row !== null && unsent.reasonToExclude(unsent.rowOf(problem)) !== undefined;
  const isNew = place && correctedValue(unsent, place) !== undefined;
  const tone = isExcluded ? undefined : isNew ? 'good' : isCulprit ? 'bad' : undefined;
  const content = (
    <span className={isExcluded ? 'clipped excluded' : 'clipped'} title={text}>
      <Value of={text} />
    </span>
  );
  if (!edit || !place) {
    return (
      <span className="file-cell" data-tone={tone}>
        {content}
      </span>
    );
  }
  return (
    <Button
      className="file-cell"
      data-tone={tone}
      aria-label={`${text || 'empty'}: correct ${column.header} in ${placeInWords(place)}`}
      onPress={() => edit({ ...place, header: column.header, problem })}
    >
      {content}
      <Pencil />
    </Button>
  );
}

export function Verdict({ problem }: { problem: ProblemRow }): ReactNode {
  const { unsent, grid } = use(EditingContext);
  const reason = problem.row === null ? undefined : unsent.reasonToExclude(unsent.rowOf(problem));
  const text =
    reason !== undefined
      ? `Left out: ${reason}`
      : isCorrected(unsent, problem, grid)
        ? 'Corrected, not yet checked'
        : problem.message;
  return (
    <span className="clipped muted" title={text}>
      {text}
    </span>
  );
}
