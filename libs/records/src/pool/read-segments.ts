import { FileRefused } from '@feedwright/contracts';
import { pastLimit } from '@feedwright/formats';
import type { Corrections } from '../rows/corrections';
import type { Segment, SegmentContent } from '../store/manifest';
import { refusalInFile } from '../text/place';
import type { FoundLayout } from '../worker/find-layout';
import type { SegmentTask } from '../worker/read-segment';
import type { Job } from './reading-pool';

/**
 * Reads all segments at once from their guessed starts, and then proves each guess: a segment counts
 * only if the one before it ended exactly there. Otherwise it is read again from where that one did end.
 */
export async function readSegments(
  job: Job,
  { rules, path, splitPoints, ...body }: FoundLayout,
  options: Pick<SegmentTask, 'blobPrefix' | 'cache'> & {
    corrections?: Corrections;
    onProgress?(fraction: number): void;
  },
): Promise<Segment[]> {
  const { blobPrefix, corrections } = options;
  const read = (start: number, end: number, firstRow?: number): Promise<SegmentContent> => {
    const cache = firstRow === undefined ? options.cache : undefined;
    return job.run('readSegment', { rules, path, blobPrefix, start, end, firstRow, cache });
  };
  const guesses = splitPoints.slice(1).map((end, index) => {
    const start = splitPoints[index] ?? end;
    const reading = read(start, end);
    // A fault that is found from a wrong start is none.
    reading.catch(() => undefined);
    return { start, end, reading };
  });

  const segments: Segment[] = [];
  let { firstRow, firstLine } = body;
  for (const [index, { start, end, reading }] of guesses.entries()) {
    const proven = segments.at(-1)?.end ?? start;
    let content: SegmentContent;
    try {
      // Waiting for a wrong guess costs less than killing its worker when the job ends.
      if (proven !== start) await reading.catch(() => undefined);
      content = await (proven === start ? reading : read(proven, end));
      if (corrections?.touches(firstRow, firstRow + content.rows))
        content = await read(proven, end, firstRow);
    } catch (error) {
      throw error instanceof FileRefused ? refusalInFile(error, firstRow, firstLine) : error;
    }
    segments.push({ ...content, firstRow, firstLine });
    firstRow += content.rows;
    if (firstLine !== null) firstLine += content.lines;
    if (firstRow - body.firstRow > job.limits.rows) throw pastLimit('rows', job.limits);
    options.onProgress?.((index + 1) / guesses.length);
  }
  return segments;
}
