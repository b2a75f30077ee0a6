import type { BlobRef, Cell } from '@feedwright/contracts';
import { loadCorrections } from '../rows/corrections';
import { keysHiddenIn } from '../rows/hidden-keys';
import { createRecordReader, type RowOutcome } from '../rows/record-reader';
import { loadHasher, type Hasher } from '../store/hash';
import { CHECKPOINT_ROWS, UNREADABLE_ROWS_LISTED, type Rules, type SegmentContent } from '../store/manifest';
import { Shelf } from '../store/parts';
import { ProblemList } from '../store/problem-list';
import { ASIDE, BAD } from '../store/record-table';
import { SegmentWriter } from '../store/segment-writer';
import type { Place } from '../text/place';
import { scanRows, type RowVisitor } from '../text/scan';
import { TextFile } from '../text/text-file';
import { openCache, type ReadingCache } from './cache';
import type { Workplace } from './workplace';

export interface SegmentTask {
  rules: Rules;
  path: string;
  blobPrefix: string;
  start: number;
  /** The last row may run past it. */
  end: number;
  /** Corrections go by row number, so they apply only when this is known. */
  firstRow?: number;
  /** An accepted set that was read under the same rules. */
  cache?: BlobRef;
}

/** Reads each row of a segment on its own. */
export async function readSegment(task: SegmentTask, { blobs, limits }: Workplace): Promise<SegmentContent> {
  const { rules, start, firstRow } = task;
  const hasher = await loadHasher();
  const cache = task.cache && (await openCache(blobs, task.cache));
  const reader = createRecordReader(
    rules,
    firstRow === undefined ? undefined : await loadCorrections(blobs, rules),
  );
  const ledger = new Ledger(start, hasher);

  function parsed(cells: Cell[], at: Place, source: Buffer, lines: number): void {
    const outcome = reader.read(cells, (firstRow ?? 0) + at.row);
    let reusable: Buffer | undefined = source;
    for (const identity of lines > 1 ? keysHiddenIn(source, rules.layout, reader) : []) {
      if (outcome.kind === 'good' && identity === outcome.identity) continue;
      ledger.writer.hiddenKeys.push([identity, at.row]);
      reusable = undefined;
    }
    ledger.enter(outcome, at, reusable);
  }

  using file = new TextFile(task.path);
  const visitor = { parsed, cache: cache && lookUpIn(cache, hasher, ledger) };
  const after = scanRows({ file, dialect: rules.layout.dialect, limits, visitor }, start, task.end);
  return await ledger.save(new Shelf(blobs, task.blobPrefix), after);
}

function lookUpIn({ table, finder }: ReadingCache, hasher: Hasher, ledger: Ledger): RowVisitor['cache'] {
  return {
    find(bytes, start, end) {
      const fingerprint = hasher.words(bytes, start, end);
      return finder.find(fingerprint[0] ?? 0, fingerprint[1] ?? 0);
    },
    found(record, at) {
      ledger.pass(at);
      ledger.good++;
      ledger.writer.addKnown(at, table, record);
    },
  };
}

/** Accounts for every row of a segment. */
class Ledger {
  readonly writer: SegmentWriter;
  good = 0;
  private rejected = 0;
  private readonly ignored = new Map<string, number>();
  private readonly unreadableKeys: SegmentContent['unreadableKeys'] = { count: 0, firstRows: [] };
  private readonly problems = new ProblemList();
  private readonly checkpoints: number[] = [];

  constructor(
    private readonly start: number,
    hasher: Hasher,
  ) {
    this.writer = new SegmentWriter(start, hasher);
  }

  pass({ row, offset }: Place): void {
    if (row % CHECKPOINT_ROWS === 0) this.checkpoints.push(offset - this.start);
  }

  enter(outcome: RowOutcome, at: Place, reusable: Buffer | undefined): void {
    this.pass(at);
    if (outcome.kind === 'blank') return;
    if (outcome.kind === 'good') {
      const { identity, values, evidence, corrected } = outcome;
      this.good++;
      return this.writer.addGood(at, identity, values, evidence, corrected ? undefined : reusable);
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
    const problems = this.problems.count > 0 ? await this.problems.save(shelf) : undefined;
    return {
      ...(await this.writer.save(shelf)),
      ...{ start, end: after.offset, rows: after.row, lines: after.line, checkpoints },
      ...{ good, rejected, ignored: [...this.ignored], unreadableKeys, problems },
    };
  }
}
