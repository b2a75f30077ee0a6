import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { pastLimit, type Limits } from '@feedwright/contracts';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import { asDamage, damaged, needsPassword, refused } from '../refusals';

const WHAT = 'workbook or zip archive';
const STORED = 0;
const DEFLATED = 8;
/** A catalog with a picture in each row has an entry for each. */
const ENTRIES_MAX = 200_000;
/** Each chunk is a round trip to another thread, which inflates the next while this one is in use. */
const CHUNK_BYTES = 2 ** 20;
const STORED_CHUNK_BYTES = 2 ** 17;

/** Producers differ in case and in the direction of their slashes. */
const keyOf = (name: string): string => name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();

/** The files of a zip archive. Their names are only ever looked up, and never used as paths. */
export class Archive {
  private constructor(
    private readonly path: string,
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    readonly names: string[],
    readonly declaredBytes: number,
  ) {}

  static async open(path: string, limits: Limits): Promise<Archive> {
    let zip: ZipFile | undefined;
    try {
      zip = await openPromise(path, { autoClose: false, decodeStrings: false });
      if (zip.entryCount > ENTRIES_MAX) {
        throw refused('file.archive', `The zip archive holds more than ${ENTRIES_MAX} files.`);
      }
      const entries = new Map<string, Entry>();
      const names: string[] = [];
      let declaredBytes = 0;
      for await (const entry of zip.eachEntry()) {
        const name = entry.fileNameRaw.toString().replaceAll('\\', '/');
        if (name.endsWith('/')) continue;
        entries.set(keyOf(name), entry);
        names.push(name);
        declaredBytes += entry.uncompressedSize;
        if (declaredBytes > limits.unpackedBytes) throw pastLimit('unpackedBytes', limits);
      }
      return new Archive(path, zip, entries, names, declaredBytes);
    } catch (error) {
      zip?.close();
      throw asDamage(WHAT, error);
    }
  }

  has(name: string): boolean {
    return this.entries.has(keyOf(name));
  }

  /** One file's bytes, held to its declared size and checksum. yauzl checks no checksum. */
  async *read(name: string): AsyncGenerator<Buffer> {
    const entry = this.entries.get(keyOf(name));
    if (!entry) throw damaged(WHAT, `its part ${name} is missing`);
    let bytes = 0;
    let checksum = 0;
    try {
      for await (const chunk of await this.inflate(entry)) {
        bytes += chunk.length;
        if (bytes > entry.uncompressedSize) {
          throw damaged(WHAT, `it unpacks to more than the ${entry.uncompressedSize} bytes that it declares`);
        }
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw asDamage(WHAT, error);
    }
    if (bytes < entry.uncompressedSize || checksum !== entry.crc32)
      throw damaged(WHAT, 'a checksum is wrong');
  }

  close(): void {
    this.zip.close();
  }

  private async inflate(entry: Entry): Promise<AsyncIterable<Buffer>> {
    if (entry.isEncrypted()) throw needsPassword('zip archive');
    if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
      throw refused('file.unknown_format', 'The zip archive is compressed by a method other than Deflate.', {
        hint: 'Unpack it and import the file inside.',
      });
    }
    const stored = await this.storedBytes(entry);
    if (entry.compressionMethod === STORED) return stored;
    // An error in either stream reaches whoever iterates over the last.
    return pipeline(stored, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined);
  }

  /** yauzl's own streams read 16 KB at a time. */
  private async storedBytes(entry: Entry): Promise<Readable> {
    const { fileDataStart: start } = await this.zip.readLocalFileHeaderPromise(entry, { minimal: true });
    if (entry.compressedSize === 0) return Readable.from([]);
    const end = start + entry.compressedSize - 1;
    return createReadStream(this.path, { start, end, highWaterMark: STORED_CHUNK_BYTES });
  }
}
