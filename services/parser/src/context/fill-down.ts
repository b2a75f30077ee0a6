import { cellText, isBlank, type Cell } from '@feedwright/contracts';
import type { Fill, RowContext } from '@feedwright/reading';

interface Carried extends Fill {
  value: Cell;
  /** The text of the `within` column that the value belongs to. Undefined if it may be any. */
  group: string | undefined;
}

/** Carries values from each row of one table to the next. */
export class FillDown {
  private readonly carried: Carried[];

  constructor(fills: readonly Fill[]) {
    // A column that groups another is filled before it.
    const depth = ({ within }: Fill, left = fills.length): number => {
      const outer = fills.find(({ column }) => column === within);
      return outer && left > 0 ? 1 + depth(outer, left - 1) : 0;
    };
    this.carried = fills
      .toSorted((a, b) => depth(a) - depth(b))
      .map((fill) => ({ ...fill, value: '', group: undefined }));
  }

  stop(): void {
    this.carry('');
  }

  /** The row's cells may have slipped, so the rows below can take neither its values nor older ones. */
  doubt(row: string): void {
    this.carry({
      type: 'unclear',
      code: 'cell.unknown_above',
      value: '',
      message: `The cell takes its value from ${row}, which has too many or too few cells.`,
      hint: 'Mend that row, or give this cell its own value.',
    });
  }

  /** The values for a row's empty cells. `corrected` gives a cell as a person's corrections leave it. */
  next(cells: readonly Cell[], corrected: (column: number, cell: Cell) => Cell): RowContext['filled'] {
    const filled: RowContext['filled'] = [];
    const valueAt = (column: number): Cell =>
      corrected(column, filled.find(([other]) => other === column)?.[1] ?? cells[column] ?? '');

    for (const above of this.carried) {
      const { column, within } = above;
      if (within !== undefined) {
        const group = valueAt(within);
        const text = cellText(group).trim();
        const isUnknown = typeof group === 'object' && group.type === 'unclear';
        if (!isUnknown && (text === '' || text !== (above.group ?? text))) above.value = '';
        above.group = isUnknown ? undefined : text;
      }
      if (isBlank(cells[column]) && !isBlank(above.value)) filled.push([column, above.value]);
      above.value = valueAt(column);
    }
    return filled;
  }

  private carry(value: Cell): void {
    for (const above of this.carried) Object.assign(above, { value, group: undefined });
  }
}
