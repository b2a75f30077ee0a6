import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { heritageOf, type FrozenSet, type ParsedFile } from '@feedwright/accepted-set';
import { isRecent, readJson, Shelf, unlessUnreadable } from '@feedwright/blobs';
import { pastLimit, type BlobRef, type FeedSpec, type Limits } from '@feedwright/contracts';
import { loadCorrections, reportRefusal, type Rejected } from '@feedwright/reading';
import { packagePath } from '@feedwright/runtime';
import { workerPath, type WorkerPool } from '@feedwright/worker-pool';
import { reuseReading } from './same-file';
import { SegmentReader } from './segments/read-segments';
import { TextCopy } from './segments/text-copy';
import type { ParserJob } from './tasks';

/** From this size on it pays to load the cache while the file is still being verified and opened. */
const EARLY_CACHE_BYTES = 2 ** 24;

export interface ParseOptions {
  spec: FeedSpec;
  /** The result refers to it, so it must be kept as long. */
  file: BlobRef;
  /** With it, a file that has the bytes of the previous one is not read at all. */
  sha256?: string;
  corrections?: BlobRef;
  /** The feed's last accepted set. It changes how long reading takes, and which sheets may not be passed over. */
  previous?: BlobRef;
  blobPrefix: string;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/** Finds the feed's columns in a file, and reads each row on its own. */
export async function parseFile(
  pool: WorkerPool,
  options: ParseOptions,
): Promise<{ parsed: BlobRef } | Rejected> {
  const shelf = new Shelf(await pool.blobs(), options.blobPrefix);
  try {
    const file = await pool.work(options.signal, (job: ParserJob) => parse(job, shelf, options));
    return { parsed: await shelf.putJson('parsed', file) };
  } catch (error) {
    // A small packed file may have left a huge text, which no report of a refusal needs.
    await shelf.blobs.deleteUnder(options.blobPrefix);
    return reportRefusal(shelf, error);
  }
}

/** While a feed's next file is still arriving, lets workers that are running anyway load its last one. */
export async function expectFile(pool: WorkerPool, previous: BlobRef): Promise<void> {
  const earlier = await readJson<FrozenSet>(await pool.blobs(), previous);
  if (heritageOf(previous, earlier))
    await pool.work(undefined, (job: ParserJob) => loadCacheEarly(job, previous, earlier));
}

async function loadCacheEarly(job: ParserJob, previous: BlobRef, { text }: FrozenSet): Promise<void> {
  if (text.bytes <= EARLY_CACHE_BYTES) return;
  job.setLight(true);
  await Promise.allSettled(Array.from({ length: job.width }, () => job.run('loadCache', previous)));
}

async function parse(job: ParserJob, shelf: Shelf, options: ParseOptions): Promise<ParsedFile> {
  const { spec, file, sha256, corrections, previous } = options;
  if (file.bytes > job.limits.fileBytes) throw pastLimit('fileBytes', job.limits);
  const edition = editionOf(spec, job.limits);
  const last = previous && (await unlessUnreadable(readJson<FrozenSet>(shelf.blobs, previous)));
  const earlier = last?.edition === edition ? last : undefined;

  const comparable = earlier && previous;
  const isRepeat = earlier && sha256 && earlier.sha256 === sha256 && !earlier.corrections && !corrections;
  // A file that is sent again and again must not keep its chain for ever.
  if (isRepeat && (!earlier.inherited || isRecent(earlier.inherited.chain))) {
    const same = await unlessUnreadable(reuseReading(shelf, file, earlier));
    if (same) return { ...same, previous: comparable };
  }
  const heritage = previous && earlier && heritageOf(previous, earlier);
  if (heritage) void loadCacheEarly(job, previous, earlier);
  const reader = new SegmentReader(job, options.blobPrefix, heritage && previous);
  const content = await read(job, shelf, reader, options, earlier, last);
  const inherited = content.segments.some(({ known }) => known) ? heritage : undefined;
  if (inherited) await shelf.joinChain(inherited.chain);
  return {
    ...content,
    inherited,
    edition,
    sha256,
    previous: comparable,
  };
}

/** `last` is the feed's last file, and `alike` is the same if that was read by the same edition. */
function read(
  job: ParserJob,
  shelf: Shelf,
  reader: SegmentReader,
  options: ParseOptions,
  alike?: FrozenSet,
  last?: FrozenSet,
): Promise<Omit<ParsedFile, 'edition'>> {
  const { spec, file, corrections, onProgress } = options;
  return shelf.blobs.withText(file, async (upload) => {
    const earlier = alike && { layout: alike.layout, interpretation: alike.interpretation };
    const lastSheets = last?.layout.sheets?.map(({ name }) => name);
    const scratchFolder = await job.scratchFolder();
    await using copy = new TextCopy(shelf, last?.text);
    const task = { spec, upload, scratchFolder, corrections, earlier, inherits: reader.inherits, lastSheets };
    const found = await job.run('findLayout', task, (segment) => {
      job.setLight(false);
      reader.startEarly(segment);
      copy.extend(segment.text.path, segment.end);
    });
    job.setLight(found.isLight);
    const [segments, text] = await Promise.all([
      reader.readAll(found, await loadCorrections(shelf.blobs, found.rules), onProgress),
      found.text.path === upload.path ? file : copy.finish(found.text.path),
    ]);
    return { ...found.rules, reading: found.reading, top: found.top, text, segments };
  });
}

let build: Buffer | undefined;

/** Another build may read the same bytes otherwise. The worker's file names its chunks by their content. */
function editionOf({ basis, lookups, fileName }: FeedSpec, limits: Limits): string {
  build ??= Buffer.concat([packagePath('package.json'), workerPath()].map((path) => readFileSync(path)));
  return createHash('sha256')
    .update(build)
    .update(JSON.stringify([basis, limits, lookups, fileName]))
    .digest('hex');
}
