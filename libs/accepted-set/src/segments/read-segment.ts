import assert from 'node:assert';
import { Shelf, TextFile, type LocalText } from '@feedwright/blobs';
import type { BlobRef, Cell } from '@feedwright/contracts';
import {
  createRecordReader,
  hiddenKeyFinder,
  loadCorrections,
  rulesByPart,
  scanRows,
  type Known,
  type Place,
  type RecordOutcome,
  type RowCache,
  type RowOutcome,
  type Rules,
} from '@feedwright/reading';
import { sharedHasher } from '@feedwright/runtime';
import type { Workplace } from '@feedwright/worker-pool';
import { CHECKPOINT_ROWS, type SegmentContent } from '../store/manifest';
import { openCache, type ReadingCache } from './cache';
import { Ledger } from './ledger';

export interface SegmentTask {
  rules: Rules;
  text: LocalText;
  blobPrefix: string;
  start: number;
  /** The last row may run past it. */
  end: number;
  /** Corrections go by row number, so they apply only when this is known. */
  firstRow?: number;
  /** An accepted set that was read under the same rules. */
  cache?: BlobRef;
}

/** Reads each row of a segment on its own, once for all parts. */
export async function readSegment(task: SegmentTask, { blobs, limits }: Workplace): Promise<SegmentContent> {
  const { rules, start, firstRow } = task;
  const cache = task.cache && (await openCache(blobs, task.cache));
  const parts = rulesByPart(rules);
  const hiddenKeyFinders = parts.map(hiddenKeyFinder);
  const readRecord = createRecordReader(
    rules,
    firstRow === undefined ? undefined : await loadCorrections(blobs, rules),
  );
  const [own, ...others] = parts.map(
    (part, place) =>
      new Ledger(start, place, part, place === 0 ? cache?.own : cache?.parts[place - 1]?.records),
  );
  assert(own);
  const ledgers = [own, ...others];
  const checkpoints = new Checkpoints(start);

  /** Notes the items whose rows a multi-line row seems to have swallowed. True if there are any. */
  function hidesKeys(outcome: RowOutcome, at: Place, source: Buffer): boolean {
    const hiding = ledgers.filter(({ writer }, place) => {
      const [record] = (outcome.kind === 'records' && outcome.parts[place]) || [];
      const isOwn = (identity: string): boolean => record?.kind === 'good' && identity === record.identity;
      const hidden = hiddenKeyFinders[place]?.(source).filter((identity) => !isOwn(identity)) ?? [];
      for (const identity of hidden) writer.hiddenKeys.push([identity, at.row]);
      return hidden.length > 0;
    });
    return hiding.length > 0;
  }

  const parsed = (cells: Cell[], at: Place, source: Buffer, lines: number): void => {
    checkpoints.pass(at);
    const outcome = readRecord(cells, (firstRow ?? 0) + at.row);
    const hides = lines > 1 && hidesKeys(outcome, at, source);
    if (outcome.kind === 'ignored') own.ignore(outcome.reason);
    if (outcome.kind !== 'records') return;
    const reusable = !hides && !outcome.corrected && outcome.parts.every(areReusable) ? source : undefined;
    for (let place = 0; place < ledgers.length; place++)
      ledgers[place]?.enterRow(outcome.parts[place] ?? [], at, place === 0 ? reusable : undefined);
  };

  using file = new TextFile(task.text);
  const visitor = { parsed, cache: cache && new KnownRows(cache, own, others, checkpoints) };
  const after = scanRows({ file, dialect: rules.layout.dialect, limits, visitor }, start, task.end);
  const shelf = new Shelf(blobs, task.blobPrefix);
  const [content, ofParts] = await Promise.all([
    own.save(shelf),
    Promise.all(others.map((ledger) => ledger.save(shelf))),
  ]);
  const span = {
    start,
    end: after.offset,
    rows: after.row,
    lines: after.line,
    checkpoints: checkpoints.offsets,
  };
  return { ...content, ...span, ...(ofParts.length > 0 && { parts: ofParts }) };
}

const isReusable = (record: RecordOutcome): boolean => record.kind === 'good' || record.kind === 'filtered';
const areReusable = (records: RecordOutcome[]): boolean => records.every(isReusable);

class Checkpoints {
  readonly offsets: number[] = [];

  constructor(private readonly start: number) {}

  pass({ row, offset }: Place): void {
    if (row % CHECKPOINT_ROWS === 0) this.offsets.push(offset - this.start);
  }
}

/** A row that the first part knows is known in all, also in those that it gives no record. */
class KnownRows implements RowCache {
  constructor(
    private readonly cache: ReadingCache,
    private readonly own: Ledger,
    private readonly others: Ledger[],
    private readonly checkpoints: Checkpoints,
  ) {}

  findLines(hashes: Int32Array, count: number): Int32Array {
    return this.cache.finder.findAll(hashes, count);
  }

  find(bytes: Buffer): number {
    const fingerprint = sharedHasher().ofBytes(bytes);
    return this.cache.finder.find(fingerprint[0] ?? 0, fingerprint[1] ?? 0);
  }

  found(known: Known, starts: Int32Array, line: number, at: Place): number {
    const { own, parts } = this.cache;
    const first = known.records[line] ?? 0;
    this.checkpoints.pass(at);
    const end = Math.min(known.records.length, line + CHECKPOINT_ROWS - (at.row % CHECKPOINT_ROWS));
    const rows = parts.length > 0 ? 1 : own.alike(known, starts, line, end);
    if (rows > 1) this.own.enterKnown(first, at, rows);
    else this.foundRow(first, at);
    return rows;
  }

  private foundRow(first: number, at: Place): void {
    const { own, parts } = this.cache;
    const row = own.row(first);
    let next = first;
    do this.own.enterKnown(next++, at);
    while (own.row(next) === row);
    for (let place = 0; place < parts.length; place++) this.foundInPart(place, row, at);
  }

  private foundInPart(place: number, row: number, at: Place): void {
    const part = this.cache.parts[place];
    const ledger = this.others[place];
    if (!part || !ledger) return;
    const end = part.firstOfRow[row + 1] ?? 0;
    for (let record = part.firstOfRow[row] ?? 0; record < end; record++) ledger.enterKnown(record, at);
  }
}
