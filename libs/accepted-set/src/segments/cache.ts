import { readJson, unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import type { FrozenSet } from '../store/manifest';
import { RecordFinder } from '../store/record-index';
import { FINGERPRINT, loadRecordTable, type RecordTable } from '../store/record-table';

/** Long enough for a file's next segment to find it. */
const KEPT_MS = 2_000;
const CACHES_MAX = 3;

export interface ReadingCache {
  table: RecordTable;
  finder: RecordFinder;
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
  const { segments } = await readJson<FrozenSet>(blobs, previous);
  const table = await loadRecordTable(blobs, segments);
  const finder = new RecordFinder(table, FINGERPRINT);
  finder.prepare();
  return { table, finder };
}
