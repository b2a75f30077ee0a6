import { cellText, foldHeader, isBlank, type Cell } from '@feedwright/contracts';
import { compilePattern } from '@feedwright/values';
import type { Row } from '../text/row-context';
import { columnName, type Layout } from './layout';
import { hasExtraCells } from './misshapen-rows';

export const REPEATED_HEADER = 'repeated header';

type Rule = [reason: string, applies: (cells: readonly Cell[]) => boolean];

/** Gives the function that says why a row is ignored, if it is. */
export function ignoreReasons(layout: Layout): (cells: Row) => string | undefined {
  const name = (column: number): string => columnName(layout.headers, column);
  const rules = layout.ignoreMatching.map(([column, source]): Rule => {
    const pattern = compilePattern(source);
    return [
      `${name(column)} matches ${source}`,
      (cells) => pattern.test(cellText(cells[column] ?? '').trim()),
    ];
  });
  if (layout.ignoreEmpty.length > 0)
    rules.push([`empty ${layout.ignoreEmpty.map(name).join(', ')}`, (cells) => lacksValues(cells, layout)]);
  for (const repeats of repeatTests(layout)) rules.push([REPEATED_HEADER, repeats]);

  return (cells) => {
    if (cells.context?.ignored !== undefined) return cells.context.ignored;
    for (const [reason, applies] of rules) if (applies(cells)) return reason;
    return undefined;
  };
}

function lacksValues(cells: readonly Cell[], { ignoreEmpty, shape }: Layout): boolean {
  if (!ignoreEmpty.every((column) => isBlank(cells[column]))) return false;
  if (!shape) return true;
  if (hasExtraCells(cells, shape)) return false;
  // A heading often stands alone on its line. Any other row that stops short may have been cut off.
  return (
    ignoreEmpty.every((column) => column < cells.length) ||
    cells.filter((cell) => !isBlank(cell)).length === 1
  );
}

/** Files that are joined from pages have their header more than once. */
export function repeatsHeader(header: HeaderRows): Rule[1] {
  const tests = repeatTests(header);
  return (cells) => tests.some((test) => test(cells));
}

type HeaderRows = Pick<Layout, 'headers' | 'headerParts'>;

const repeatTests = ({ headers, headerParts = [headers] }: HeaderRows): Rule[1][] =>
  headerParts.filter((row) => row.filter(Boolean).length > 1).map(repeats);

function repeats(headers: readonly string[]): (cells: readonly Cell[]) => boolean {
  const first = headers.findIndex(Boolean);
  const [firstWord = ''] = headers[first]?.split(' ') ?? [];
  return (cells) => {
    const cell = cells[first];
    if (typeof cell !== 'string' || !cell.startsWith(firstWord)) return false;
    return headers.every(
      (header, column) => foldHeader(cellText(cells[column] ?? '')) === foldHeader(header),
    );
  };
}
