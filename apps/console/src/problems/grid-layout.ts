import type { AnswerOf, ProblemRow, Reading } from '@feedwright/client';
import { columnLetter } from '@feedwright/contracts/headers';
import { itemsOf } from '../api/queries';

/** In a wider file, only the columns that the feed reads are shown. */
const ALL_COLUMNS_MAX = 30;
const CHARACTER_PIXELS = 8;

export interface GridColumn {
  index: number;
  header: string;
  /** The field that a correction here would name. */
  field: string | undefined;
  width: number;
}

export interface Grid {
  rows: ProblemRow[];
  /** The column that the problem is in. */
  culprit: GridColumn | undefined;
  others: GridColumn[];
}

export const idOf = ({ row, sheet, column, message }: ProblemRow): string =>
  `${sheet} ${row} ${column} ${message}`;

export function layOut(pages: AnswerOf<'GET /v1/imports/{id}/problems'>[], reading: Reading | null): Grid {
  const { headers = [], items: sample = [] } = pages[0] ?? {};
  const count = Math.max(headers.length, ...sample.map(({ cells }) => cells?.length ?? 0));
  const places = Object.entries(reading?.places ?? {});
  const badField = sample[0]?.field;
  const badIndex = places.find(([field]) => field === badField)?.[1];

  const columns = Array.from({ length: count }, (_, index): GridColumn => {
    const header = headers[index] || `Column ${columnLetter(index)}`;
    const longest = Math.max(header.length, ...sample.map(({ cells }) => cells?.[index]?.length ?? 0));
    return {
      index,
      header,
      field: badField && index === badIndex ? badField : places.find(([, place]) => place === index)?.[0],
      width: Math.min(260, Math.max(index === badIndex ? 170 : 80, 32 + longest * CHARACTER_PIXELS)),
    };
  });
  return {
    rows: itemsOf(pages),
    culprit: columns.find(({ index }) => index === badIndex),
    others: columns.filter(({ index, field }) => index !== badIndex && (count <= ALL_COLUMNS_MAX || field)),
  };
}
