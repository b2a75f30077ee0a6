import type { TextFile } from '@feedwright/blobs';
import { parseRows, type Dialect } from '@feedwright/reading';
import { findLines } from '@feedwright/runtime';

const SEGMENT_BYTES_MIN = 2 ** 20;
const SEGMENT_BYTES_MAX = 2 ** 23;
const SEGMENTS_WANTED = 8;
/** A known row costs about this share of one that is parsed. */
const KNOWN_COST = 1 / 50;
/** A segment is longer where most rows are known, but it may yet have to be read in full. */
const KNOWN_SEGMENT_BYTES_MAX = 40 * 2 ** 20;
const PROBE_BYTES = 2 ** 17;
const PROBES_MAX = 200;
/** A probe parses few lines at first, and more if they do not hold a whole row. */
const PROBE_LINES = [4, 256];

/** What reading a text is likely to cost. */
export const bytesToParse = ({ size, addedBytes }: TextFile, hasCache: boolean): number =>
  hasCache ? Math.min(size, addedBytes + size * KNOWN_COST) : size;

/**
 * Offsets that cut a text into segments for parallel reading, from `start` to its end. The inner ones
 * are guesses at row boundaries, and count only once the segment before has been read up to them.
 */
export function guessSplitPoints(
  file: TextFile,
  dialect: Dialect,
  { start, width, hasCache }: { start: number; width: number; hasCache: boolean },
): number[] {
  const work = bytesToParse(file, hasCache);
  const parsed = Math.min(SEGMENT_BYTES_MAX, Math.max(SEGMENT_BYTES_MIN, work / SEGMENTS_WANTED));
  const longest = Math.min(KNOWN_SEGMENT_BYTES_MAX, (parsed * file.size) / work);
  const step = Math.ceil((file.size - start) / Math.max(1, Math.round((file.size - start) / longest)));
  const points = [start];
  for (let near = start + step; near < file.size - step / 2; near += step)
    points.push(near + firstLikelyRow(file.read(near, near + PROBE_BYTES), dialect, width));
  return start < file.size ? [...points, file.size] : points;
}

function firstLikelyRow(bytes: Buffer, dialect: Dialect, width: number): number {
  const starts = findLines(bytes, false).starts.slice(1);
  const startsRow = (start: number, line: number): boolean => {
    for (const lines of PROBE_LINES) {
      const run = bytes.subarray(start, starts[line + lines] ?? starts.at(-1));
      const rows = parseRows([run], dialect) ?? [];
      if (rows.length > 0) return rows.every((cells) => cells.length === width);
    }
    return false;
  };
  const likely = dialect.kind === 'delimited' ? starts.slice(0, PROBES_MAX).find(startsRow) : undefined;
  return likely ?? starts[0] ?? 0;
}
