import type { RowPlace } from '@feedwright/contracts/sheets';

/** For a table's cell, where the heading already says "Row". */
export const shortPlace = ({ row, sheet }: RowPlace): string =>
  sheet === undefined ? String(row ?? '') : `${sheet} · ${row}`;
