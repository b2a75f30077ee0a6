import type { Segment, SegmentContent } from '@feedwright/accepted-set';
import { FileRefused, pastLimit, type BlobRef } from '@feedwright/contracts';
import { refusalInFile, type Corrections } from '@feedwright/reading';
import type { EarlySegment, FoundLayout } from '../layout/find-layout';
import type { ParserJob } from '../tasks';

/** Reads one file's segments, and starts on those of a workbook before its last row is known. */
export class SegmentReader {
  /** By start. */
  private readonly early = new Map<number, Promise<SegmentContent | undefined>>();

  constructor(
    private readonly job: ParserJob,
    private readonly blobPrefix: string,
    private readonly previous: BlobRef | undefined,
  ) {}

  get inherits(): boolean {
    return this.previous !== undefined;
  }

  startEarly(segment: EarlySegment): void {
    // The reader may look ahead into a line that is half written, so only a later fault counts.
    this.early.set(
      segment.start,
      this.read(segment, segment.start, segment.end).catch(() => undefined),
    );
  }

  /**
   * Reads all segments at once from their guessed starts, and then proves each guess: a segment counts
   * only if the one before it ended exactly there. Otherwise it is read again from where that one did end.
   */
  async readAll(
    found: FoundLayout,
    corrections: Corrections | undefined,
    onProgress?: (fraction: number) => void,
  ): Promise<Segment[]> {
    const { limits } = this.job;
    const guesses = found.splitPoints.slice(1).map((end, index) => {
      const start = found.splitPoints[index] ?? end;
      const reading =
        this.early.get(start)?.then((content) => content ?? this.read(found, start, end)) ??
        this.read(found, start, end);
      // A fault that is found from a wrong start is none.
      reading.catch(() => undefined);
      return { start, end, reading };
    });

    const segments: Segment[] = [];
    let { firstRow, firstLine } = found;
    const records: number[] = [];
    for (const [index, { start, end, reading }] of guesses.entries()) {
      const proven = segments.at(-1)?.end ?? start;
      let content: SegmentContent;
      try {
        // Waiting for a wrong guess costs less than killing its worker when the job ends.
        if (proven !== start) await reading.catch(() => undefined);
        content = await (proven === start ? reading : this.read(found, proven, end));
        if (corrections?.touches(firstRow, firstRow + content.rows))
          content = await this.read(found, proven, end, firstRow);
      } catch (error) {
        throw error instanceof FileRefused ? refusalInFile(error, firstRow, firstLine) : error;
      }
      segments.push({ ...content, firstRow, firstLine });
      firstRow += content.rows;
      if (firstLine !== null) firstLine += content.lines;
      for (const [part, { tableRecords, known }] of [content, ...(content.parts ?? [])].entries())
        records[part] = (records[part] ?? 0) + tableRecords + (known?.records ?? 0);
      // With `each`, the limit holds for a catalog's records too.
      if (Math.max(firstRow - found.firstRow, ...records) > limits.rows) throw pastLimit('rows', limits);
      onProgress?.((index + 1) / guesses.length);
    }
    return segments;
  }

  private read(
    { rules, asEarlier, text }: EarlySegment | FoundLayout,
    start: number,
    end: number,
    firstRow?: number,
  ): Promise<SegmentContent> {
    const cache = asEarlier && firstRow === undefined ? this.previous : undefined;
    return this.job.run('readSegment', {
      rules,
      text,
      blobPrefix: this.blobPrefix,
      start,
      end,
      firstRow,
      cache,
    });
  }
}
