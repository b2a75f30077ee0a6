import type { BlobStore, Shelf } from '@feedwright/blobs';
import type { Place } from '@feedwright/reading';
import { packWords, unpackWords, Words } from '@feedwright/runtime';
import type { FilePart } from './file-parts';
import type { PartContent, Segment } from './manifest';
import { totalOf } from './packs';

/**
 * A file's records are a list of runs. A run is records that follow each other in a pack, and stand as far from each
 * other in the file as they do there. These are the places of its five words.
 */
export const NUMBER = 0; // Of its first record.
export const COUNT = 1;
export const RUN_ROW = 2; // Where an inherited run starts in the file. For a parsed one, where its segment does.
export const RUN_LINE = 3;
export const RUN_OFFSET = 4;
export const RUN_WORDS = 5;

/** As stored: how many parsed records come before it, and then the five words, each counted from the last run's. */
const STORED_WORDS = 1 + RUN_WORDS;

/** Notes which of a segment's records are known, and where they stand. */
export class RunWriter {
  private records = 0;
  private readonly stored = new Words();
  private readonly last: Place = { row: 0, line: 0, offset: 0 };
  private lastParsed = 0;
  private next = 0;

  /** `parsed` counts the segment's parsed records so far. `inStep` says that these may go on the run of the record before them. */
  add(number: number, records: number, parsed: number, at: Place, start: number, inStep: boolean): void {
    const { stored, last } = this;
    if (!inStep || this.records === 0 || number !== this.next || parsed !== this.lastParsed) {
      stored.push(parsed - this.lastParsed);
      stored.push(number - this.next);
      stored.push(0);
      stored.push(at.row - last.row);
      stored.push(at.line - last.line);
      stored.push(at.offset - start - last.offset);
      last.row = at.row;
      last.line = at.line;
      last.offset = at.offset - start;
      this.lastParsed = parsed;
    }
    const count = stored.length - RUN_WORDS + COUNT;
    stored.all[count] = (stored.all[count] ?? 0) + records;
    this.next = number + records;
    this.records += records;
  }

  async save(shelf: Shelf): Promise<PartContent['known']> {
    const { records, stored } = this;
    return records === 0 ? undefined : { records, runs: await shelf.put('runs', packWords(stored.used)) };
  }
}

/** The runs of all segments, known and parsed, in the file's order. */
export async function loadRuns(blobs: BlobStore, { segments, inherited }: FilePart): Promise<Int32Array> {
  const lists = await Promise.all(
    segments.map(async ({ known }) => unpackWords(known ? await blobs.read(known.runs) : new Uint8Array())),
  );
  // A parsed run may come before each known one, and after the last.
  const runs = new Words(lists.reduce((room, { length }) => room + 2 * length + RUN_WORDS, 0));
  let parsed = totalOf(inherited);
  segments.forEach((segment, place) => {
    addRunsOf(segment, lists[place] ?? new Int32Array(), parsed, runs);
    parsed += segment.tableRecords;
  });
  return runs.used;
}

/** `parsed` is the number of the segment's first parsed record. */
function addRunsOf(segment: Segment, stored: Int32Array, parsed: number, runs: Words): void {
  const { firstRow } = segment;
  const firstLine = segment.firstLine ?? 0;
  const end = parsed + segment.tableRecords;
  for (
    let at = 0, next = 0, row = firstRow, line = firstLine, offset = 0;
    at < stored.length;
    at += STORED_WORDS
  ) {
    const before = stored[at] ?? 0;
    addRun(runs, parsed, before, firstRow, firstLine, 0);
    parsed += before;
    const number = next + (stored[at + 1 + NUMBER] ?? 0);
    next = number + (stored[at + 1 + COUNT] ?? 0);
    row += stored[at + 1 + RUN_ROW] ?? 0;
    line += stored[at + 1 + RUN_LINE] ?? 0;
    offset += stored[at + 1 + RUN_OFFSET] ?? 0;
    addRun(runs, number, next - number, row, line, offset);
  }
  addRun(runs, parsed, end - parsed, firstRow, firstLine, 0);
}

function addRun(runs: Words, number: number, count: number, row: number, line: number, offset: number): void {
  if (count === 0) return;
  const run = runs.extend(RUN_WORDS);
  const { all } = runs;
  all[run + NUMBER] = number;
  all[run + COUNT] = count;
  all[run + RUN_ROW] = row;
  all[run + RUN_LINE] = line;
  all[run + RUN_OFFSET] = offset;
}

export function countOf(runs: Int32Array): number {
  let count = 0;
  for (let run = 0; run < runs.length; run += RUN_WORDS) count += runs[run + COUNT] ?? 0;
  return count;
}
