import type { Shelf } from '@feedwright/blobs';
import { ProblemList, type Place, type RowOutcome } from '@feedwright/reading';
import { CHECKPOINT_ROWS, UNREADABLE_ROWS_LISTED, type SegmentContent } from '../store/manifest';
import { ASIDE, BAD, FILTERED, type RecordTable } from '../store/record-table';
import { SegmentWriter } from './segment-writer';

const FILTERED_REASON = 'left out by where';

/** Accounts for every row of a segment. */
export class Ledger {
  readonly writer: SegmentWriter;
  private good = 0;
  private rejected = 0;
  private filtered = 0;
  private readonly ignored = new Map<string, number>();
  private readonly unreadableKeys: SegmentContent['unreadableKeys'] = { count: 0, firstRows: [] };
  private readonly problems = new ProblemList();
  private readonly checkpoints: number[] = [];

  constructor(
    private readonly start: number,
    cache?: RecordTable,
  ) {
    this.writer = new SegmentWriter(start, cache);
  }

  enterKnown(table: RecordTable, record: number, at: Place): void {
    this.pass(at);
    if (table.standing(record) === FILTERED) this.filtered++;
    else this.good++;
    this.writer.addKnown(at, table, record);
  }

  /** `reusable` is the row's bytes, if they may later be taken for the same record. */
  enter(outcome: RowOutcome, at: Place, reusable: Buffer | undefined): void {
    this.pass(at);
    if (outcome.kind === 'blank') return;
    if (outcome.kind === 'good') {
      const { identity, values, evidence, corrected } = outcome;
      this.good++;
      return this.writer.addGood(at, identity, values, evidence, corrected ? undefined : reusable);
    }
    if (outcome.kind === 'filtered') {
      this.filtered++;
      return this.writer.addFiltered(at, outcome.evidence, outcome.corrected ? undefined : reusable);
    }
    if (outcome.kind === 'bad') {
      this.rejected++;
      for (const found of outcome.problems) this.problems.add({ ...found, row: at.row, line: at.line });
      if (outcome.evidence !== undefined) this.writer.witness(outcome.evidence, at);
    } else this.ignored.set(outcome.reason, (this.ignored.get(outcome.reason) ?? 0) + 1);
    if (outcome.kind === 'ignored') return;

    const { identity, keyTrusted } = outcome;
    if (identity !== undefined)
      this.writer.addUnaccepted(at, identity, outcome.kind === 'bad' && keyTrusted ? BAD : ASIDE);
    if (!keyTrusted && this.unreadableKeys.count++ < UNREADABLE_ROWS_LISTED)
      this.unreadableKeys.firstRows.push(at.row);
  }

  async save(shelf: Shelf, after: Place): Promise<SegmentContent> {
    const { start, good, rejected, unreadableKeys, checkpoints } = this;
    if (this.filtered > 0) this.ignored.set(FILTERED_REASON, this.filtered);
    const problems = this.problems.count > 0 ? await this.problems.save(shelf) : undefined;
    return {
      ...(await this.writer.save(shelf)),
      start,
      end: after.offset,
      rows: after.row,
      lines: after.line,
      checkpoints,
      good,
      rejected,
      ignored: [...this.ignored],
      unreadableKeys,
      problems,
    };
  }

  private pass({ row, offset }: Place): void {
    if (row % CHECKPOINT_ROWS === 0) this.checkpoints.push(offset - this.start);
  }
}
