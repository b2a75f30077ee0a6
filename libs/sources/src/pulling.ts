import type { BlobStore } from '@feedwright/blobs';
import type { Actor, BlobRef } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import type { Author, Egress } from '@feedwright/egress';
import type { FeedKey } from './sourced-feeds';

export interface StoredFile {
  file: BlobRef;
  sha256: string;
}

export interface QueuedFile extends StoredFile {
  name: string;
  fileName: string;
  asOf: Date;
  actor: Actor;
}

/** What pulling needs. Storing and receiving are those of an upload. */
export interface Pulling {
  database: Database;
  blobs: BlobStore;
  egress(author: Author): Egress;
  /** Throws as soon as the file is known to be too large. */
  store(key: string, content: AsyncIterable<Uint8Array>, declaredBytes: number): Promise<StoredFile>;
  /** Starts the file's import, or finds the one that the key started. Gives the id. */
  receive(feed: FeedKey, file: QueuedFile, idempotencyKey: string): Promise<string>;
}
