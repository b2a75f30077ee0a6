import { ASIDE, BAD } from '@feedwright/accepted-set';
import type { BlobStore } from '@feedwright/blobs';
import type { Problem } from '@feedwright/contracts';
import { loadProblems, placeInFile } from '@feedwright/reading';
import { DUPLICATE, LEFT_OUT, OUTRANKED, UNMERGEABLE, type Trial } from './trial';

/** The problems of all parts in the order of the rows, a batch for each segment. `others` are in that order too. */
export async function* allProblems(
  blobs: BlobStore,
  trials: readonly Trial[],
  others: readonly Problem[],
): AsyncIterable<Iterable<Problem>> {
  const walks = trials.map((trial) => new RecordWalk(trial));
  let nextOther = 0;
  for (const [index, { firstRow, firstLine, rows }] of (trials[0]?.part.segments ?? []).entries()) {
    const endRow = firstRow + rows;
    const lists: Iterable<Problem>[] = [];
    for (const walk of walks) {
      const stored = walk.trial.part.segments[index]?.problems;
      if (stored) lists.push(walk.unexcused(await loadProblems(blobs, stored), firstRow, firstLine));
      lists.push(walk.judgedBefore(endRow));
    }
    const firstOther = nextOther;
    while ((others[nextOther]?.row ?? Infinity) < endRow) nextOther++;
    const ordered = inRowOrder([...lists, others.slice(firstOther, nextOther)]);
    yield trials.length > 1 || trials[0]?.part.layout.each ? withoutRepeats(ordered) : ordered;
  }
}

/** Goes through one part's records, once for the problems that they were read with and once for the others. */
class RecordWalk {
  private nextRead = 0;
  private nextJudged = 0;

  constructor(readonly trial: Trial) {}

  *unexcused(problems: Iterable<Problem>, firstRow: number, firstLine: number | null): Iterable<Problem> {
    let [row, isExcused] = [-1, false];
    for (const relative of problems) {
      const found = placeInFile(relative, firstRow, firstLine);
      if (found.row !== row) isExcused = this.excuses((row = found.row ?? 0));
      if (!isExcused) yield found;
    }
  }

  *judgedBefore(endRow: number): Iterable<Problem> {
    const { trial } = this;
    for (let record = this.findJudged(endRow); record >= 0; record = this.findJudged(endRow))
      yield* trial.problemsOf(record);
  }

  private findJudged(endRow: number): number {
    const { trial } = this;
    const { fates } = trial;
    let record = this.nextJudged;
    while (record < fates.length && fates[record] !== DUPLICATE && fates[record] !== UNMERGEABLE) record++;
    const isDue = record < fates.length && trial.rowOf(record) < endRow;
    this.nextJudged = isDue ? record + 1 : record;
    return isDue ? record : -1;
  }

  /** A record that is outranked or left out is ignored, whatever is wrong with it. */
  private excuses(row: number): boolean {
    const { trial } = this;
    const { table, fates } = trial;
    let excused = true;
    for (; this.nextRead < table.count && trial.rowOf(this.nextRead) <= row; this.nextRead++) {
      const [standing, fate] = [table.standing(this.nextRead), fates[this.nextRead]];
      if (trial.rowOf(this.nextRead) === row && (standing === BAD || standing === ASIDE))
        excused &&= fate === OUTRANKED || fate === LEFT_OUT;
    }
    return excused;
  }
}

/** Within a row, an earlier list comes first. */
function* inRowOrder(lists: Iterable<Problem>[]): Iterable<Problem> {
  const heads = lists.map((list) => list[Symbol.iterator]()).map((rest) => ({ rest, next: rest.next() }));
  const rowOf = ({ next }: (typeof heads)[number]): number => (next.done ? Infinity : (next.value.row ?? 0));
  for (;;) {
    const first = heads.reduce((earliest, head) => (rowOf(head) < rowOf(earliest) ? head : earliest));
    if (first.next.done) return;
    yield first.next.value;
    first.next = first.rest.next();
  }
}

/** A bad cell that several parts read, or a misshapen row, is one problem. */
function* withoutRepeats(problems: Iterable<Problem>): Iterable<Problem> {
  const seen = new Set<string>();
  let row: number | null = null;
  for (const found of problems) {
    if (found.row !== row) seen.clear();
    row = found.row;
    const cause = `${found.code} ${found.column ?? found.field} ${found.message}`;
    if (!seen.has(cause)) yield found;
    seen.add(cause);
  }
}
