import {
  asideSchema,
  problemOfPart,
  type Page,
  type PlanDetails,
  type PlannedChange,
  type Problem,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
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

interface Found<Item> {
  item: Item;
  seq: number;
}

/** The first lines that `pick` takes: more than `limit` of them, if there are more. */
export async function findLines<Item>(
  db: Queryable,
  plan: Plan,
  { limit, ...filter }: ChunkFilter & { limit: number },
  pick: (change: Change) => Item | undefined,
): Promise<Found<Item>[]> {
  const found: Found<Item>[] = [];
  for await (const chunks of readChunks(db, plan, { ...filter, chunksAtOnce: 2 + Math.floor(limit / 500) })) {
    for (const chunk of chunks) {
      for (const [index, change] of decodeChunk(chunk, plan.layout).entries()) {
        const item = pick(change);
        if (item !== undefined) found.push({ item, seq: chunk.firstSeq + index });
      }
      if (found.length > limit) return found;
    }
  }
  return found;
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
    const pick = ({ problem }: Change): Problem | undefined =>
      problem && place > 0 ? problemOfPart(part.catalog, problem) : problem;
    queues.push((await findLines(db, part, filter, pick)).reverse());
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
