import {
  sheetNamed,
  splitField,
  type Correction,
  type FeedSpec,
  type Limits,
  type SheetSpan,
} from '@feedwright/contracts';
import { Corrections, type Layout } from '@feedwright/reading';
import { trackContext } from '../context/track-context';
import { BodyWriter, type GrowthListener } from '../opening/body-writer';
import type { Body, RowShaper } from '../opening/opened-file';
import { onThisSheet, rearranged, type Table } from './many-sheets';

export interface BodyTask {
  spec: FeedSpec;
  tables: [Table, ...Table[]];
  /** Of the text that is to be written. */
  layout: Layout;
  /** Set for a feed that reads many sheets. */
  places?: number[][];
  corrections: readonly Correction[];
  scratchFolder: string;
  limits: Limits;
}

export interface WrittenBody extends Body {
  hiddenRows: number;
  sheets?: SheetSpan[];
}

/**
 * The rows below the header as one local text. Plain delimited text is that already. All else is written out in this
 * one pass, which is the only place where a row can see those above it.
 */
export async function writeBody(task: BodyTask, onGrowth: GrowthListener): Promise<WrittenBody> {
  const { tables, layout, places } = task;
  const [{ header: first }] = tables;
  const own = first.head.ownBody?.(first.rowNumber);
  if (own && !layout.dialect.hasContext) return { ...own, hiddenRows: 0 };

  using writer = new BodyWriter(task.scratchFolder, task.limits, first.rowNumber, onGrowth);
  const sheets: SheetSpan[] = [];
  let hiddenRows = 0;
  for (const [at, table] of tables.entries()) {
    const { head, rowNumber } = table.header;
    const { rowsBefore } = writer;
    try {
      hiddenRows += await head.copyRows(rowNumber, writer, shaperOf(task, table, places?.[at]));
    } catch (error) {
      throw places ? onThisSheet(error, head.sheet ?? '') : error;
    }
    sheets.push({ name: head.sheet ?? '', rowsBefore, lastRow: writer.lastRow - rowsBefore });
    writer.endSheet();
  }
  const firstLine = own?.firstLine ?? null;
  return { text: { path: writer.path }, start: 0, firstLine, hiddenRows, sheets: places && sheets };
}

function shaperOf(task: BodyTask, { header, layout }: Table, places?: number[]): RowShaper | undefined {
  if (!task.layout.dialect.hasContext) return undefined;
  const { spec, tables } = task;
  const names = tables.map(({ header }) => ({ name: header.head.sheet ?? '' }));
  const isHere = (sheet: string | undefined): boolean =>
    !places || sheetNamed(names, sheet)?.name === header.head.sheet;
  const own = task.corrections
    .filter((fix) => fix.kind === 'alike' || isHere(fix.sheet))
    .filter(
      (fix) => fix.kind === 'exclude' || splitField(fix.field).catalog || layout.fields.includes(fix.field),
    );
  const track = trackContext(
    spec,
    layout,
    header,
    own.length > 0 ? new Corrections(own, { spec, layout }) : undefined,
  );
  const isInPlace = places === undefined || tables.length === 1;
  return (cells, rowNumber, isCutOff) => {
    const context = track(cells, rowNumber, isCutOff);
    if (isInPlace) return { cells, context };
    const filled = context.filled?.map(([column, cell]): [number, typeof cell] => [
      places[column] ?? column,
      cell,
    ]);
    return { cells: rearranged(cells, places), context: { ...context, filled } };
  };
}
