import {
  cellText,
  isBlank,
  REPORT_CONTEXT_HEADERS,
  REPORT_HEADERS,
  REPORT_SHEET,
  type Cell,
  type FeedSpec,
} from '@feedwright/contracts';
import {
  columnsRead,
  hasExtraCells,
  HEADING,
  ignoreReasons,
  keySources,
  mayBeNoItem,
  repeatsHeader,
  REPEATED_HEADER,
  SHEET,
  type Corrections,
  type Layout,
  type RowContext,
} from '@feedwright/reading';
import type { SheetRow } from '../formats/sheet';
import { rowsBelow, type Header } from '../layout/head';
import { FillDown } from './fill-down';
import { headingFinder, type ColumnUses } from './headings';

/** Is shown each row of one table that holds something, in order. `isCutOff`: the text ends inside the row. */
export type ContextTracker = (cells: readonly Cell[], rowNumber: number, isCutOff?: boolean) => RowContext;

export const needsContext = (layout: Layout): boolean =>
  layout.fills !== undefined || columnsRead(layout).some((column) => column === SHEET || column === HEADING);

export function columnUses(spec: FeedSpec, layout: Layout): ColumnUses {
  const real = (columns: number[]): number[] => columns.filter((column) => column >= 0);
  return {
    read: real(columnsRead(layout)),
    key: real(keySources({ spec, layout }).columns),
    filled: (layout.fills ?? []).map(({ column }) => column),
  };
}

/** `corrections` go by the table's own row numbers. */
export function trackContext(
  spec: FeedSpec,
  layout: Layout,
  header: Header,
  corrections?: Corrections,
): ContextTracker {
  const { fields, columns, shape, fills = [] } = layout;
  if (header.head.sheet === REPORT_SHEET || REPORT_HEADERS.every((name) => header.headers.includes(name)))
    return reportedContext(header);
  const sheet = columnsRead(layout).includes(SHEET) ? header.head.sheet : undefined;
  const readsHeading = columnsRead(layout).includes(HEADING);
  const uses = columnUses(spec, layout);
  const findHeading = headingFinder(layout, uses);
  const isRepeat = repeatsHeader(layout);
  const reasonToIgnore = ignoreReasons(layout);
  const matchesIgnored = ignoreReasons({ ...layout, ignoreEmpty: [] });
  const fillDown = new FillDown(fills);
  const hasHeadings = header.head.headers === undefined && (readsHeading || fills.length > 0);

  const corrected = (column: number, cell: Cell, row: number): Cell =>
    corrections?.inColumn(column, cell, row) ?? cell;

  function headingOf(cells: readonly Cell[], row: number): string | undefined {
    const column = hasHeadings ? findHeading(cells) : -1;
    if (column < 0) return undefined;
    const text = cellText(cells[column] ?? '').trim();
    // A feed that names no `$heading` expects none, so a code that stands alone is an item's.
    if (!readsHeading && uses.key.includes(column) && !mayBeNoItem(text)) return undefined;
    const field = fields[columns.indexOf(HEADING)] ?? '';
    return corrections?.ownValueAt(row, field) ?? text;
  }

  function isMisshapen(cells: readonly Cell[], row: number): boolean {
    if (!shape) return false;
    const isLong = cells.length >= shape.least;
    if (isLong && !hasExtraCells(cells, shape)) return false;
    const lacking = uses.read.filter((column) => isLong || column >= cells.length);
    return (
      lacking.length === 0 ||
      lacking.some((column) => corrections?.inColumn(column, undefined, row) === undefined)
    );
  }

  /** Where the header comes again below each heading, the first heading stands above the first header. */
  function headingAboveHeader(): string | undefined {
    const textOf = (row?: SheetRow): string | undefined => row && headingOf(row.cells, row.rowNumber);
    const below = rowsBelow(header);
    const hasBlocks = below.some(({ cells }, at) => isRepeat(cells) && textOf(below[at - 1]) !== undefined);
    const firstRow = header.parts?.firstRow ?? header.rowNumber;
    return hasBlocks ? textOf(header.head.rows.findLast(({ rowNumber }) => rowNumber < firstRow)) : undefined;
  }

  let heading = readsHeading ? headingAboveHeader() : undefined;

  return (cells, row, isCutOff = false) => {
    if (isRepeat(cells)) return { ignored: REPEATED_HEADER };
    const text = isCutOff && cells.length < (shape?.least ?? 0) ? undefined : headingOf(cells, row);
    if (text !== undefined) {
      // A remark that the feed ignores, or that a person has excluded, heads nothing.
      const excluded = corrections?.reasonToExclude(row);
      if (readsHeading && matchesIgnored(cells) !== undefined) return {};
      if (excluded !== undefined) return readsHeading ? { ignored: `excluded: ${excluded}` } : { sheet };
      fillDown.stop();
      if (!readsHeading) return { sheet };
      heading = text;
      return { ignored: 'heading' };
    }
    if (fills.length === 0 || uses.read.every((column) => isBlank(cells[column]))) return { sheet, heading };
    if (isMisshapen(cells, row)) {
      fillDown.doubt(`row ${row}`);
      return { sheet, heading };
    }
    // An ignored row still gives its values: it may be the product above its variants.
    const filled = fillDown.next(cells, (column, cell) => corrected(column, cell, row));
    const takes = reasonToIgnore(cells) === undefined;
    // Cells of a short row that a person has made whole are theirs.
    return { sheet, heading, filled: takes ? filled?.filter(([at]) => !shape || at < cells.length) : [] };
  };
}

/** The rows of a report of bad rows were never neighbours. They come filled, with their context in columns. */
function reportedContext({ headers }: Header): ContextTracker {
  const textIn = (cells: readonly Cell[], name: string): string =>
    cellText(cells[headers.indexOf(name)] ?? '');
  return (cells) => ({
    sheet: textIn(cells, REPORT_CONTEXT_HEADERS.sheet),
    heading: textIn(cells, REPORT_CONTEXT_HEADERS.heading),
  });
}
