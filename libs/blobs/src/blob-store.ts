import type { BlobRef } from '@feedwright/contracts';
import type { BlobSettings } from './settings';

export type Content = Uint8Array | string | Uint8Array[] | AsyncIterable<Uint8Array>;

/** Fills parts that together have a blob's length, and verifies them. */
export type ReadInto = (parts: Uint8Array[]) => void;

/**
 * Immutable, checksummed files. Keys are made by Feedwright, never from a user's text, and everything
 * that belongs to an import lies under `imports/<id>/`.
 */
export interface PlainStore {
  readonly settings: BlobSettings;
  /** Durable when it resolves; leaves nothing behind when it rejects. */
  put(key: string, content: Content): Promise<BlobRef>;
  /** A second name for the same bytes, with a lifetime of its own. */
  copy(ref: BlobRef, key: string): Promise<BlobRef>;
  /** The whole content, verified. */
  read(ref: BlobRef): Promise<Buffer>;
  /** Brings the blob to this machine, so that code which cannot wait may read it later, or never. */
  atHand(ref: BlobRef): Promise<ReadInto>;
  /** Lends the content as a local file, verified, for readers that seek or stream. */
  withFile<T>(ref: BlobRef, use: (path: string) => Promise<T>): Promise<T>;
  /** `prefix` is a folder of keys, such as `imports/<id>`. */
  deleteUnder(prefix: string): Promise<void>;
  /** Every blob under such a folder, in no particular order. */
  list(prefix: string): AsyncIterable<{ key: string; modifiedAt: Date }>;
}

/** A store that keeps a text as its difference to earlier ones. To every method, such a text is a blob like any other. */
export interface BlobStore extends PlainStore {
  /**
   * Stores only the lines that `like` and the texts before it lack, or all if those cannot be read. The blobs that it
   * writes have keys that start with `key`, and the caller deletes them if it rejects.
   */
  putText(key: string, content: AsyncIterable<Uint8Array>, like?: BlobRef): Promise<BlobRef>;
  /** Lends any blob for a `TextFile`, verified. Unlike `withFile`, it does not put a difference together first. */
  withText<T>(ref: BlobRef, use: (text: LocalText) => Promise<T>): Promise<T>;
}

/** A text on this machine. Plain data, so that a worker can open it. */
export interface LocalText {
  /** The whole text or, if `earlier` is set, the lines that it adds. */
  path: string;
  /** The list of its lines, if it has one. */
  linesPath?: string;
  /** The texts whose lines it uses, oldest first. */
  earlier?: LocalText[];
}

export class BlobUnreadable extends Error {
  constructor(
    readonly key: string,
    readonly reason: 'missing' | 'damaged',
  ) {
    super(`The stored file ${key} is ${reason}.`);
  }
}

/** Reads a blob that Feedwright wrote as JSON. Its checksum stands in for a schema check. */
export async function readJson<T>(blobs: PlainStore, ref: BlobRef): Promise<T> {
  return JSON.parse((await blobs.read(ref)).toString()) as T;
}

export function chunksOf(content: Content): Uint8Array[] | AsyncIterable<Uint8Array> {
  if (typeof content === 'string') return [Buffer.from(content)];
  return content instanceof Uint8Array ? [content] : content;
}

/** For blobs that only save time. */
export async function unlessUnreadable<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof BlobUnreadable) return undefined;
    throw error;
  }
}
