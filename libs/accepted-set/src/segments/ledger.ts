import type { Shelf } from '@feedwright/blobs';
import { MARKS, ProblemList, type PartRules, type Place, type RecordOutcome } from '@feedwright/reading';
import { FILTERED_REASON, UNREADABLE_ROWS_LISTED, type PartContent } from '../store/manifest';
import { ASIDE, BAD, FILTERED, standingIn } from '../store/record-table';
import type { KnownRecords } from './cache';
import { SegmentWriter } from './segment-writer';

/** Accounts for every record that a segment gives one catalog. */
export class Ledger {
  readonly writer: SegmentWriter;
  private good = 0;
  private rejected = 0;
  private filtered = 0;
  private readonly ignored = new Map<string, number>();
  private readonly unreadableKeys: PartContent['unreadableKeys'] = { count: 0, firstRows: [] };
  private readonly problems = new ProblemList();

  constructor(
    start: number,
    place: number,
    { parent }: PartRules,
    private readonly known?: KnownRecords,
  ) {
    this.writer = new SegmentWriter(start, place, parent >= 0, known);
  }

  enterKnown(number: number, at: Place, count = 1): void {
    if (standingIn(this.known?.tag(number) ?? 0) === FILTERED) this.filtered += count;
    else this.good += count;
    this.writer.addKnown(at, number, count);
  }

  /** `reusable` is the row's bytes, if they may later be taken for the same records. The first record keeps their hash. */
  enterRow(records: readonly RecordOutcome[], at: Place, reusable: Buffer | undefined): void {
    // A bad cell that several records share is reported once.
    let reported: Set<string> | undefined;
    for (const record of records) {
      if (record.kind === 'good') {
        this.good++;
        this.writer.addGood(at, record, record.values, reusable);
      } else if (record.kind === 'filtered') {
        this.filtered++;
        this.writer.addUnaccepted(at, record, FILTERED, reusable);
      } else {
        if (records.length > 1) reported ??= new Set();
        this.enterUnusable(record, at, reported);
      }
      reusable = undefined;
    }
  }

  ignore(reason: string, records = 1): void {
    if (records > 0) this.ignored.set(reason, (this.ignored.get(reason) ?? 0) + records);
  }

  async save(shelf: Shelf): Promise<PartContent> {
    const { good, rejected, unreadableKeys } = this;
    const problems = this.problems.count > 0 ? await this.problems.save(shelf) : undefined;
    const written = await this.writer.save(shelf);
    const empty = written.evidence.find(({ evidence }) => evidence === MARKS.placeholder)?.rows ?? 0;
    this.ignore(FILTERED_REASON, this.filtered - empty);
    this.ignore('nothing for each', empty);
    return { ...written, good, rejected, ignored: [...this.ignored], unreadableKeys, problems };
  }

  private enterUnusable(
    record: Extract<RecordOutcome, { keyTrusted: boolean }>,
    at: Place,
    reported?: Set<string>,
  ): void {
    if (record.kind === 'excluded') this.ignore(record.reason);
    else {
      this.rejected++;
      for (const found of record.problems) {
        const cause = reported ? JSON.stringify(found) : '';
        if (!reported?.has(cause)) this.problems.add({ ...found, row: at.row, line: at.line });
        reported?.add(cause);
      }
    }
    this.writer.addUnaccepted(at, record, record.kind === 'bad' && record.keyTrusted ? BAD : ASIDE);
    const { unreadableKeys } = this;
    if (record.keyTrusted || unreadableKeys.count++ >= UNREADABLE_ROWS_LISTED) return;
    if (unreadableKeys.firstRows.at(-1) !== at.row) unreadableKeys.firstRows.push(at.row);
  }
}
