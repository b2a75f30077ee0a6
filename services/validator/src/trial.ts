import { GOOD, LINE, ROW, type FilePart, type InQuestion, type RecordTable } from '@feedwright/accepted-set';
import { rowInWords, type Problem } from '@feedwright/contracts';
import { problemInFile } from '@feedwright/reading';

/* What the file as a whole makes of a record. */

/** Nothing: it is accepted if it is good. */
export const AS_READ = 0;
/** Its key is also in another row, and the feed allows that for none. */
export const DUPLICATE = 1;
/** Another row with its key is taken. */
export const OUTRANKED = 2;
/** Another record stands for its item. */
export const MERGED = 3;
/** It contradicts another row of its item, or the merged item is invalid. */
export const UNMERGEABLE = 4;
/** `where` leaves out its item or its parent. */
export const LEFT_OUT = 5;
export const WITH_REJECTED_FAMILY = 6;
export const WITH_EXCLUDED_FAMILY = 7;

/** An item whose values come from several records. */
export interface MergedItem {
  /** Ascending. The first stands for the item. */
  records: number[];
  signature: Int32Array;
}

/** One catalog's records that are in question, while they are judged. */
export class Trial {
  readonly table: RecordTable;
  readonly fates: Uint8Array;
  /** Gives the problems of a record that is DUPLICATE or UNMERGEABLE, without their place. */
  explain: (record: number) => Problem[] = () => [];
  merged: MergedItem[] = [];
  /** Items that have no record, but a child that was dropped. */
  withheld: string[] = [];

  constructor(
    readonly part: FilePart,
    readonly records: InQuestion,
  ) {
    this.table = records.table;
    this.fates = new Uint8Array(this.table.count);
  }

  isAccepted(record: number): boolean {
    return this.fates[record] === AS_READ && this.table.standing(record) === GOOD;
  }

  rowOf(record: number): number {
    return this.table.word(record, ROW);
  }

  rowInWords(row: number): string {
    return rowInWords(row, this.part.layout.sheets);
  }

  placeOf(record: number): Pick<Problem, 'row' | 'line'> {
    const hasLines = this.part.layout.dialect.kind === 'delimited';
    return { row: this.rowOf(record), line: hasLines ? this.table.word(record, LINE) : null };
  }

  problemsOf(record: number): Problem[] {
    const { columns } = this.part.reading;
    return this.explain(record).map((found) =>
      problemInFile(this.part, {
        ...found,
        ...this.placeOf(record),
        column: columns[found.field ?? ''] ?? null,
      }),
    );
  }
}
