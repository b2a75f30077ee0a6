import type { BlobRef, FileSettings } from '@feedwright/contracts';
import { pastLimit } from '@feedwright/formats';
import type { ReadingPool } from './pool/reading-pool';
import type { FileSample } from './worker/sample';

export interface SampleOptions {
  file: BlobRef;
  settings: FileSettings;
  rows: number;
  signal?: AbortSignal;
}

/** How a file would be read when no feed is known. Throws FileRefused. */
export async function sampleFile(
  pool: ReadingPool,
  { file, settings, rows, signal }: SampleOptions,
): Promise<FileSample> {
  const blobs = await pool.blobs();
  return pool.work(signal, async (job) => {
    if (file.bytes > job.limits.fileBytes) throw pastLimit('fileBytes', job.limits);
    const scratchFolder = await job.scratchFolder();
    return blobs.withFile(file, (path) => job.run('sample', { path, scratchFolder, settings, rows }));
  });
}
