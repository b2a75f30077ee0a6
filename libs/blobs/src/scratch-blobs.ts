import { randomUUID } from 'node:crypto';
import type { BlobStore } from './blob-store';

/** Retention looks here for what a crash leaves behind. */
export const SCRATCH_BLOBS = 'scratch';

/** Lends a folder of keys, ending in a slash, for blobs that belong to no import. */
export async function withScratchBlobs<T>(blobs: BlobStore, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = `${SCRATCH_BLOBS}/${randomUUID()}/`;
  try {
    return await use(folder);
  } finally {
    await blobs.deleteUnder(folder);
  }
}
