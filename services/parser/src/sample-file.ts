import { pastLimit, type BlobRef, type FileSettings } from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';
import type { WorkerPool } from '@feedwright/worker-pool';
import type { ParserJob } from './tasks';

export interface SampleOptions {
  file: BlobRef;
  settings: FileSettings;
  rows: number;
  signal?: AbortSignal;
}

/** How a file would be read when no feed is known. Throws FileRefused. */
export async function sampleFile(
  pool: WorkerPool,
  { file, settings, rows, signal }: SampleOptions,
): Promise<FileSample> {
  const blobs = await pool.blobs();
  return pool.work(signal, async (job: ParserJob) => {
    if (file.bytes > job.limits.fileBytes) throw pastLimit('fileBytes', job.limits);
    const scratchFolder = await job.scratchFolder();
    return blobs.withFile(file, (path) => job.run('sample', { path, scratchFolder, settings, rows }));
  });
}
