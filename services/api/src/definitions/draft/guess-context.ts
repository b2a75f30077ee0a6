import { isBlank, type Cell } from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';
import { textAt, type Column } from './columns';
import { guessKey, keyFlaws, plainItems } from './guess-key';
import { codeRank, suggests } from './header-words';

type Rows = readonly Cell[][];

/** Fewer groups of rows than this may be chance. */
const GROUPS_MIN = 2;

const hasSeveralCells = (row: readonly Cell[]): boolean => row.filter((cell) => !isBlank(cell)).length > 1;

/** Sheets with the same columns are one list if they hold different items. With the same items, they are editions. */
export function sheetsAreOneList({ records, alike = [] }: FileSample, columns: readonly Column[]): boolean {
  if (alike.length === 0) return false;
  const key = guessKey(columns, plainItems(columns, records));
  return key !== undefined && keyFlaws(key, plainItems(columns, [records, ...alike].flat())).repeated === 0;
}

export interface Filling {
  /** The column that names the product of each group of rows. */
  group: Column;
  /** Those that only a group's first row has. The group's own column may be one. */
  columns: Column[];
  /** The sample's records, filled. */
  records: Cell[][];
}

/** Finds columns that are given once for each product, and left empty in the further rows of its variants. */
export function guessFilling(columns: readonly Column[], records: Rows): Filling | undefined {
  const rows = records.filter(hasSeveralCells);
  const candidates = columns.filter((column, at) => at === 0 || codeRank(column) > 0);
  for (const group of candidates) {
    const starts = groupStarts(rows, group);
    const continued = starts.filter((isStart, at) => isStart && starts[at + 1] === false).length;
    if (!starts[0] || continued < GROUPS_MIN) continue;
    const once = columns.filter((column) =>
      rows.every((row, at) => (textAt(row, column) !== '') === starts[at]),
    );
    if (!once.some((column) => suggests(column, 'name'))) continue;

    const filledRows = new Map<Cell[], Cell[]>();
    let first: Cell[] = [];
    for (const [at, row] of rows.entries()) {
      if (starts[at]) first = row;
      const filled = Array.from(
        { length: Math.max(row.length, first.length) },
        (_, index) => row[index] ?? '',
      );
      for (const { index } of once) filled[index] = first[index] ?? '';
      filledRows.set(row, filled);
    }
    // If nothing then tells the rows apart, they were no variants.
    if (!guessKey(columns, [...filledRows.values()])) continue;
    return { group, columns: once, records: records.map((row) => filledRows.get(row) ?? row) };
  }
  return undefined;
}

/** For each row, whether the column names another product there than above. */
function groupStarts(rows: Rows, group: Column): boolean[] {
  let current = '';
  return rows.map((row) => {
    const before = current;
    current = textAt(row, group) || current;
    return current !== before;
  });
}

/** Whether the rows that look like headings divide the items. One alone may be a remark, unless it follows a header. */
export function headingsDivide({ records, headers }: FileSample, headings: Rows): boolean {
  const isHeading = new Set(headings);
  const heading = records.filter((row, at) => {
    const next = records[at + 1];
    return isHeading.has(row) && next !== undefined && !isHeading.has(next);
  });
  return (
    heading.length >= GROUPS_MIN ||
    (heading.length === 1 && headers.length > 0 && isHeading.has(records[0] ?? []))
  );
}
