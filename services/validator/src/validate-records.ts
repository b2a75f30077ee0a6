import type { FrozenSet, ParsedFile, Segment } from '@feedwright/accepted-set';
import { readJson, Shelf, type LocalText } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import { reportRefusal, writeReport, type Rules } from '@feedwright/reading';
import type { WorkerPool } from '@feedwright/worker-pool';
import type { Validation } from './judge';
import type { ValidatorJob } from './tasks';

const SETTLING_ROUNDS_MAX = 3;

export interface ValidateOptions {
  parsed: BlobRef;
  blobPrefix: string;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/** Settles what only the whole file can: how doubtful cells read, duplicates, and whether the file passes. */
export async function validateRecords(pool: WorkerPool, options: ValidateOptions): Promise<Validation> {
  const { parsed } = options;
  const shelf = new Shelf(await pool.blobs(), options.blobPrefix);
  const { passed, previous, ...file } = await readJson<ParsedFile>(shelf.blobs, parsed);
  if (passed) {
    const { reading, interpretation } = file;
    const [accepted, report] = await Promise.all([
      shelf.putJson('accepted', { ...file, ...passed } satisfies FrozenSet),
      writeReport(shelf, { reading, interpretation, ignored: passed.ignored, parsed }, [], 0),
    ]);
    return { accepted, report, counts: passed.counts };
  }
  try {
    return await pool.work(options.signal, (job: ValidatorJob) =>
      validate(job, shelf, { ...file, previous }, options),
    );
  } catch (error) {
    return reportRefusal(shelf, error);
  }
}

async function validate(
  job: ValidatorJob,
  shelf: Shelf,
  file: ParsedFile,
  options: ValidateOptions,
  roundsLeft = SETTLING_ROUNDS_MAX,
): Promise<Validation> {
  const { parsed, blobPrefix } = options;
  const { verdict, misread } = await job.run('settle', file);
  const { spec, layout, corrections } = file;
  const rules: Rules = { spec, layout, corrections, interpretation: verdict.interpretation };
  let done = 0;

  async function readAgain(segment: Segment, text: LocalText): Promise<Segment> {
    const { start, end, firstRow, firstLine } = segment;
    const content = await job.run('readSegment', { rules, text, blobPrefix, start, end, firstRow });
    options.onProgress?.(++done / (misread.length + 1));
    return { ...content, firstRow, firstLine };
  }

  const segments =
    misread.length === 0
      ? file.segments
      : await shelf.blobs.withText(file.text, (text) =>
          Promise.all(
            file.segments.map((segment, index) =>
              misread.includes(index) ? readAgain(segment, text) : segment,
            ),
          ),
        );
  // Read in another way, a row may pass the feed's `where`, and only then do its other cells give their evidence.
  const filters = [spec, ...(spec.parts ?? [])].some(({ feed }) => feed.where !== undefined);
  if (misread.length > 0 && filters && roundsLeft > 1)
    return validate(job, shelf, { ...file, ...rules, segments }, options, roundsLeft - 1);
  // A file that was sent before comes with the notes of its earlier verdict.
  const notes = [...new Set([...file.reading.notes, ...verdict.notes])];
  return job.run('judge', {
    file: { ...file, ...rules, segments, reading: { ...file.reading, notes } },
    parsed,
    columnProblems: verdict.problems,
    blobPrefix,
  });
}
