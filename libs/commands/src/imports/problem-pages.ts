import { readPlanProblems } from '@feedwright/catalog';
import type { Page, Problem } from '@feedwright/contracts';
import type { ImportState } from '@feedwright/journal';
import { readProblems, readSourceRows } from '@feedwright/records';
import type { Context } from '../command';
import { notACursor, offsetOf, sliceOf } from './offset';

export interface ProblemQuery {
  code?: string;
  field?: string;
  after?: string;
  limit: number;
}

type Source = (after: string | undefined, limit: number) => Promise<Page<Problem>>;

function sourcesOf(
  { database, blobs }: Context,
  { failure = [], report, plan }: ImportState,
  { code, field }: ProblemQuery,
): Source[] {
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

/** The cells that the file has in these problems' rows. */
export async function cellsByRow(
  { blobs }: Context,
  { report }: ImportState,
  problems: Problem[],
): Promise<Map<number | null, string[]>> {
  const cells = new Map<number | null, string[]>();
  const rows = [...new Set(problems.flatMap(({ row }) => row ?? []))].sort((a, b) => a - b);
  if (!report || rows.length === 0) return cells;
  for await (const batch of readSourceRows(blobs, report, rows))
    for (const row of batch) cells.set(row.rowNumber, row.cells);
  return cells;
}
