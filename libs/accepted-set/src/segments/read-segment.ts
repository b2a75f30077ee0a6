import { Shelf } from '@feedwright/blobs';
import type { BlobRef, Cell } from '@feedwright/contracts';
import {
  createRecordReader,
  hiddenKeyFinder,
  loadCorrections,
  scanRows,
  TextFile,
  type Block,
  type Place,
  type RowCache,
  type Rules,
} from '@feedwright/reading';
import type { Workplace } from '@feedwright/worker-pool';
import { sharedHasher } from '../store/hash';
import type { SegmentContent } from '../store/manifest';
import { openCache, type ReadingCache } from './cache';
import { Ledger } from './ledger';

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
  const cache = task.cache && (await openCache(blobs, task.cache));
  const keysHiddenIn = hiddenKeyFinder(rules);
  const readRecord = createRecordReader(
    rules,
    firstRow === undefined ? undefined : await loadCorrections(blobs, rules),
  );
  const ledger = new Ledger(start, cache?.table);

  function parsed(cells: Cell[], at: Place, source: Buffer, lines: number): void {
    const outcome = readRecord(cells, (firstRow ?? 0) + at.row);
    let reusable: Buffer | undefined = source;
    for (const identity of lines > 1 ? keysHiddenIn(source) : []) {
      if (outcome.kind === 'good' && identity === outcome.identity) continue;
      ledger.writer.hiddenKeys.push([identity, at.row]);
      reusable = undefined;
    }
    ledger.enter(outcome, at, reusable);
  }

  using file = new TextFile(task.path);
  const visitor = { parsed, cache: cache && new KnownRows(cache, ledger) };
  const after = scanRows({ file, dialect: rules.layout.dialect, limits, visitor }, start, task.end);
  return await ledger.save(new Shelf(blobs, task.blobPrefix), after);
}

class KnownRows implements RowCache {
  constructor(
    private readonly cache: ReadingCache,
    private readonly ledger: Ledger,
  ) {}

  findLines(block: Block): Int32Array {
    const records = this.cache.finder.findAll(sharedHasher().ofLines(block), block.ends.length);
    this.cache.table.prefetchKeys(records);
    return records;
  }

  find(bytes: Buffer): number {
    const fingerprint = sharedHasher().ofBytes(bytes);
    return this.cache.finder.find(fingerprint[0] ?? 0, fingerprint[1] ?? 0);
  }

  found(record: number, at: Place): void {
    this.ledger.enterKnown(this.cache.table, record, at);
  }
}
