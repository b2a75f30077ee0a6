import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobRef } from '@feedwright/contracts';
import { RecentlyUsed } from '@feedwright/runtime';
import type { BlobStore, LocalText } from '../blob-store';
import { LineList, type ListedLines } from './line-list';

const CHUNK_BYTES = 2 ** 20;
const WINDOW_BYTES = 2 ** 15;

/** Kept long enough for a file's next segment to find its list. */
const lists = new RecentlyUsed<LineList>(3, 2_000);

/** A local text, read by position, whether it is one file or a difference. */
export class TextFile implements Disposable {
  readonly size: number;
  private readonly descriptors: number[];
  /** Only for a difference. */
  private readonly pieces: LineList | undefined;
  private window: { bytes: Buffer; start: number; end: number } | undefined;

  constructor(private readonly text: LocalText) {
    this.pieces = text.earlier && this.list();
    this.descriptors = [...(text.earlier ?? []), text].map(({ path }) => openSync(path, 'r'));
    this.size = this.pieces?.bytes ?? fstatSync(this.descriptors[0] ?? -1).size;
  }

  /** The bytes that no earlier text of its chain has. */
  get addedBytes(): number {
    return fstatSync(this.descriptors.at(-1) ?? -1).size;
  }

  /** Fills `reused` if that is large enough. */
  read(start: number, end: number, reused?: Buffer): Buffer {
    const length = Math.max(0, Math.min(end, this.size) - start);
    const buffer = reused && reused.length >= length ? reused : Buffer.allocUnsafe(length);
    this.readInto(buffer, 0, start, length);
    return buffer.subarray(0, length);
  }

  readInto(buffer: Buffer, at: number, start: number, length: number): void {
    for (let done = 0; done < length;) {
      const offset = start + done;
      const { blob, position, bytes } = this.pieces?.locate(offset) ?? {
        blob: 0,
        position: offset,
        bytes: length,
      };
      const wanted = Math.min(bytes, length - done);
      const read =
        wanted < WINDOW_BYTES && blob === this.descriptors.length - 1 && this.pieces
          ? this.readAdded(buffer, at + done, wanted, position)
          : readSync(this.descriptors[blob] ?? -1, buffer, at + done, wanted, position);
      if (read === 0) throw new Error('A stored text has become shorter.');
      done += read;
    }
  }

  /** The lines from a line's start that end by `to`, if the text has a list of them. It may stop short of `to`. */
  listedLines(from: number, to: number): ListedLines | undefined {
    const lines = (this.pieces ?? this.list())?.linesBetween(from, to);
    return lines?.ends.length ? lines : undefined;
  }

  *chunks(): Iterable<Buffer> {
    for (let start = 0; start < this.size; start += CHUNK_BYTES) yield this.read(start, start + CHUNK_BYTES);
  }

  [Symbol.dispose](): void {
    this.descriptors.forEach((descriptor) => closeSync(descriptor));
  }

  /** A difference's own lines lie close together in its blob, however far apart they are in the text. */
  private readAdded(buffer: Buffer, at: number, length: number, position: number): number {
    const window = (this.window ??= { bytes: Buffer.allocUnsafeSlow(WINDOW_BYTES), start: 0, end: 0 });
    if (position < window.start || position >= window.end) {
      window.start = position;
      window.end =
        position + readSync(this.descriptors.at(-1) ?? -1, window.bytes, 0, WINDOW_BYTES, position);
    }
    const end = Math.min(window.end, position + length);
    return window.bytes.copy(buffer, at, position - window.start, end - window.start);
  }

  private list(): LineList | undefined {
    const { linesPath } = this.text;
    return linesPath === undefined ? undefined : lists.get(linesPath, () => new LineList(this.text));
  }
}

/** An open text stays readable after the store has taken back the copies that it lent. */
export const openText = (blobs: BlobStore, ref: BlobRef): Promise<TextFile> =>
  blobs.withText(ref, async (text) => new TextFile(text));

/** The path of one file with the whole text. A difference is put together in the folder. */
export async function asWholeFile(text: LocalText, folder: string): Promise<string> {
  if (!text.earlier) return text.path;
  using file = new TextFile(text);
  const path = join(folder, 'whole');
  await writeFile(path, file.chunks(), { mode: 0o600 });
  return path;
}
