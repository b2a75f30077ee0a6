import {
  asideSchema,
  problemOfPart,
  type Page,
  type PlanDetails,
  type PlannedChange,
  type Problem,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { pageOf, readCursor } from '../page';
import { groupsOf, keyObject, shownEffect, type Change } from './change';
import { decodeChunk, loadParts, readChunks, type ChunkFilter, type Plan } from './changesets';
import { detailsOfWhole } from './whole-details';

export const readPlanDetails = async (db: Queryable, planId: string): Promise<PlanDetails> =>
  detailsOfWhole(await loadParts(db, planId));

export function plannedChangeOf(
  change: Change,
  keyFields: readonly string[],
  catalog?: string,
): PlannedChange {
  const { key, kind, row, aside } = change;
  return {
    catalog,
    key: keyObject(keyFields, key),
    kind,
    row,
    groups: groupsOf(change),
    aside: aside && asideSchema.parse(aside),
    ...shownEffect(change, keyFields),
  };
}

export interface Paging {
  after?: string;
  limit: number;
}

export interface Found<Item> {
  item: Item;
  seq: number;
}

/** Each chunk's lines. `limit` is how many of them the reader is likely to need. */
export async function* readLines(
  db: Queryable,
  plan: Plan,
  { limit, ...filter }: ChunkFilter & { limit: number },
): AsyncIterable<Found<Change>[]> {
  for await (const chunks of readAhead(
    readChunks(db, plan, { ...filter, chunksAtOnce: 2 + Math.floor(limit / 500) }),
  ))
    for (const chunk of chunks)
      yield decodeChunk(chunk, plan.layout).map((item, index) => ({ item, seq: chunk.firstSeq + index }));
}

/** More than `limit` items, if there are more. */
export async function firstOf<Item>(batches: AsyncIterable<Item[]>, limit: number): Promise<Item[]> {
  const found: Item[] = [];
  for await (const batch of batches) if (found.push(...batch) > limit) break;
  return found;
}

async function* problemsIn(
  lines: AsyncIterable<Found<Change>[]>,
  ofPart: string | undefined,
): AsyncIterable<Found<Problem>[]> {
  for await (const batch of lines)
    yield batch.flatMap(({ item: { problem }, seq }) =>
      problem ? [{ item: ofPart ? problemOfPart(ofPart, problem) : problem, seq }] : [],
    );
}

/**
 * The rows that were rejected against the live table. The parts are merged by row, so that one row's problems come
 * together. The cursor has the last line that was given of each part.
 */
export async function readPlanProblems(
  db: Queryable,
  planId: string,
  { after, limit }: Paging,
): Promise<Page<Problem>> {
  const parts = await loadParts(db, planId);
  const cursor = readCursor(after, parts.length, /^(-1|\d{1,9})$/) ?? parts.map(() => '-1');
  // Each is reversed, so that its next problem is the last.
  const queues: Found<Problem>[][] = [];
  for (const [place, part] of parts.entries()) {
    const filter = { firstSeq: Number(cursor[place]) + 1, limit, anyTag: ['rejected'] };
    const problems = problemsIn(readLines(db, part, filter), place > 0 ? part.catalog : undefined);
    queues.push((await firstOf(problems, limit)).reverse());
  }

  const merged: { item: Problem; cursor: string[] }[] = [];
  while (merged.length <= limit) {
    const rows = queues.map((queue) =>
      queue.length > 0 ? (queue.at(-1)?.item.row ?? Number.MAX_VALUE) : Infinity,
    );
    const place = rows.indexOf(Math.min(...rows));
    const next = queues[place]?.pop();
    if (!next) break;
    cursor[place] = String(next.seq);
    merged.push({ item: next.item, cursor: [...cursor] });
  }
  return pageOf(merged, limit);
}
