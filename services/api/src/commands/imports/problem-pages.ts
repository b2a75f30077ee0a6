import { readPlanProblems } from '@feedwright/catalog';
import type { Page, Problem } from '@feedwright/contracts';
import type { ImportState } from '@feedwright/journal';
import { readProblems, type FileRow } from '@feedwright/reading';
import type { Context } from '../command';
import { readFileRows } from './file-rows';
import { notACursor, offsetOf, sliceOf } from './offset';

export interface ProblemQuery {
  code?: string;
  field?: string;
  after?: string;
  limit: number;
}

type ProblemPager = (after: string | undefined, limit: number) => Promise<Page<Problem>>;

function sourcesOf(
  { database, blobs }: Context,
  { failure = [], report, plan }: ImportState,
  { code, field }: ProblemQuery,
): ProblemPager[] {
  const wanted = (found: Problem): boolean =>
    (code ?? found.code) === found.code && (field ?? found.field) === found.field;
  return [
    async (after, limit) => sliceOf(failure.filter(wanted), after, limit),
    async (after, limit) => {
      if (!report) return { items: [], next: null };
      const { problems, next } = await readProblems(blobs, report, {
        code,
        field,
        limit,
        after: offsetOf(after),
      });
      return { items: problems, next: next === null ? null : String(next) };
    },
    async (after, limit) => {
      if (!plan) return { items: [], next: null };
      const { items, next } = await readPlanProblems(database, plan.id, { after, limit });
      return { items: items.filter(wanted), next };
    },
  ];
}

/** One list over all three sources. Its cursor is a source's number and that source's own cursor. */
export async function problemPage(
  context: Context,
  state: ImportState,
  query: ProblemQuery,
): Promise<Page<Problem>> {
  const cursor = /^([0-2]):(.+)?$/.exec(query.after ?? '0:');
  if (!cursor) throw notACursor();
  let items: Problem[] = [];
  let after = cursor[2];
  for (const [number, source] of [...sourcesOf(context, state, query).entries()].slice(Number(cursor[1]))) {
    do {
      if (items.length === query.limit) return { items, next: `${number}:${after ?? ''}` };
      const page = await source(after, query.limit - items.length);
      items = items.concat(page.items);
      after = page.next ?? undefined;
    } while (after !== undefined);
  }
  return { items, next: null };
}

/**
 * Pairs each entry with the cells that the file has in its row, if any, in the same order. Entries that are in
 * the file's order pass through in small batches, and their cells are not kept.
 */
export async function* withCells<Entry extends { row: number | null }>(
  { blobs }: Context,
  { report }: ImportState,
  entries: Entry[],
): AsyncIterable<[Entry, FileRow | undefined][]> {
  const lastEntries = new Map<number, Entry>();
  for (const entry of entries) if (entry.row !== null) lastEntries.set(entry.row, entry);
  const cells = new Map<number | null, FileRow>();
  function pair(entry: Entry): [Entry, FileRow | undefined] {
    const found = cells.get(entry.row);
    if (entry.row !== null && lastEntries.get(entry.row) === entry) cells.delete(entry.row);
    return [entry, found];
  }
  const isReady = (entry?: Entry): boolean => !!entry && (entry.row === null || cells.has(entry.row));

  let done = 0;
  if (report && lastEntries.size > 0) {
    for await (const batch of readFileRows(blobs, report, Uint32Array.from(lastEntries.keys()).sort())) {
      for (const row of batch) cells.set(row.rowNumber, row);
      const from = done;
      while (isReady(entries[done])) done++;
      yield entries.slice(from, done).map(pair);
    }
  }
  yield entries.slice(done).map(pair);
}
