import { readJson, unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import { HashFinder } from '@feedwright/runtime';
import { partsOfFile } from '../store/file-parts';
import type { FrozenSet } from '../store/manifest';
import { FINGERPRINT, loadRecordTable, ROW, type RecordTable } from '../store/record-table';

/** Long enough for a file's next segment to find it. */
const KEPT_MS = 2_000;
const CACHES_MAX = 3;

export interface ReadingCache {
  table: RecordTable;
  finder: HashFinder;
  /** The catalogs under `also`. */
  parts: CachedPart[];
}

export interface CachedPart {
  table: RecordTable;
  /** By row number, the first record of that row or a later one. */
  firstOfRow: Int32Array;
}

const kept = new Map<string, { cache: ReadingCache | undefined; expiry: NodeJS.Timeout }>();

function forget(key: string): void {
  clearTimeout(kept.get(key)?.expiry);
  kept.delete(key);
}

/** An earlier accepted set, as the memory of what its rows' bytes mean. Undefined if it cannot be read. */
export async function openCache(blobs: BlobStore, previous: BlobRef): Promise<ReadingCache | undefined> {
  const { key } = previous;
  const cache = kept.has(key) ? kept.get(key)?.cache : await unlessUnreadable(load(blobs, previous));
  forget(key);
  kept.set(key, { cache, expiry: setTimeout(forget, KEPT_MS, key).unref() });
  [...kept.keys()].slice(0, -CACHES_MAX).forEach(forget);
  return cache;
}

async function load(blobs: BlobStore, previous: BlobRef): Promise<ReadingCache> {
  const frozen = await readJson<FrozenSet>(blobs, previous);
  const table = await loadRecordTable(blobs, frozen.segments);
  const finder = new HashFinder(table.column(FINGERPRINT));
  const lastRow = table.word(table.count - 1, ROW);
  const parts: CachedPart[] = [];
  for (const { segments } of partsOfFile(frozen).slice(1))
    parts.push(byRow(await loadRecordTable(blobs, segments), lastRow));
  return { table, finder, parts };
}

function byRow(table: RecordTable, lastRow: number): CachedPart {
  const firstOfRow = new Int32Array(lastRow + 2);
  for (let row = 0, record = 0; row < firstOfRow.length; row++) {
    while (record < table.count && table.word(record, ROW) < row) record++;
    firstOfRow[row] = record;
  }
  return { table, firstOfRow };
}
