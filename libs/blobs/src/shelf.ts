import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { BlobRef } from '@feedwright/contracts';
import type { BlobStore, PlainStore, ReadInto } from './blob-store';
import { joinChain, type Chain } from './chain';

/** Where a step writes. Every blob gets a new name, so a segment can be read twice in one attempt. */
export class Shelf {
  constructor(
    readonly blobs: BlobStore,
    private readonly prefix: string,
  ) {}

  put(kind: string, content: Parameters<BlobStore['put']>[1]): Promise<BlobRef> {
    return this.blobs.put(this.newKey(kind), content);
  }

  putText(kind: string, content: AsyncIterable<Uint8Array>, like?: BlobRef): Promise<BlobRef> {
    return this.blobs.putText(this.newKey(kind), content, like);
  }

  putJson(kind: string, value: unknown): Promise<BlobRef> {
    return this.put(kind, JSON.stringify(value));
  }

  putParts(kind: string, parts: readonly (Int32Array | Uint8Array)[]): Promise<BlobRef> {
    return this.put(kind, joinParts(parts));
  }

  copy(kind: string, ref: BlobRef): Promise<BlobRef> {
    return this.blobs.copy(ref, this.newKey(kind));
  }

  joinChain(chain: Chain): Promise<void> {
    return joinChain(this.blobs, this.newKey('records'), chain);
  }

  private newKey(kind: string): string {
    return posix.join(this.prefix, `${kind}-${randomUUID()}`);
  }
}

const bytesOf = (part: Int32Array | Uint8Array): Uint8Array =>
  new Uint8Array(part.buffer, part.byteOffset, part.byteLength);

/** One blob of several arrays: their count and lengths, then each in turn. Arrays of words go first. */
export function joinParts(parts: readonly (Int32Array | Uint8Array)[]): Uint8Array[] {
  const lengths = Int32Array.of(parts.length, ...parts.map((part) => part.byteLength));
  return [lengths, ...parts].map(bytesOf);
}

export const readParts = async (blobs: PlainStore, ref: BlobRef): Promise<() => Buffer> =>
  partsOf(await blobs.read(ref));

/** Gives a function that takes the parts of such a blob in order. */
export function partsOf(content: Buffer): () => Buffer {
  let part = 0;
  let end = (1 + (wordsOf(content.subarray(0, 4))[0] ?? 0)) * 4;
  const lengths = wordsOf(content.subarray(4, end));
  return () => content.subarray(end, (end += lengths[part++] ?? 0));
}

/** Reads all parts but the last into arrays of their lengths, and gives the last. */
export function readPartsInto(
  read: ReadInto,
  { bytes }: BlobRef,
  parts: (Int32Array | Uint8Array)[],
): Buffer {
  const known = [new Int32Array(parts.length + 2), ...parts].map(bytesOf);
  const last = Buffer.alloc(known.reduce((left, { length }) => left - length, bytes));
  read([...known, last]);
  return last;
}

export function wordsOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** For parts that Feedwright wrote as JSON. The blob's checksum stands in for a schema check. */
export const jsonOf = <T>(bytes: Buffer): T => JSON.parse(bytes.toString()) as T;
export const jsonPart = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
