import {
  encodeValue,
  type Page,
  type PlanDetails,
  type PlannedChange,
  type PreviewGroup,
  type Problem,
} from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { DIGITS, pageOf, readCursor } from '../page';
import { groupsOf, keyObject, shownEffect, type Change } from './change';
import { fieldTag } from './chunk-draft';
import { decodeChunk, loadPlan, readChunks, type ChunkFilter, type Plan } from './changesets';
import { fillKeptValues } from './kept-values';

export const readPlanDetails = async (db: Queryable, planId: string): Promise<PlanDetails> =>
  (await loadPlan(db, planId)).details;

export function plannedChangeOf(change: Change, keyFields: readonly string[]): PlannedChange {
  const { key, kind, row } = change;
  return { key: keyObject(keyFields, key), kind, row, groups: groupsOf(change), ...shownEffect(change) };
}

interface Paging {
  after?: string;
  limit: number;
}

async function pageThrough<Item>(
  db: Queryable,
  plan: Plan,
  { after, limit, ...filter }: Paging & ChunkFilter,
  pick: (change: Change) => Item | undefined,
): Promise<Page<Item>> {
  const firstSeq = Number(readCursor(after, 1, DIGITS)?.[0] ?? -1) + 1;
  const found: { item: Item; cursor: string[] }[] = [];
  for await (const chunks of readChunks(db, plan, {
    ...filter,
    firstSeq,
    chunksAtOnce: 2 + Math.floor(limit / 500),
  })) {
    for (const chunk of chunks) {
      for (const [index, change] of decodeChunk(chunk, plan.layout).entries()) {
        const item = pick(change);
        if (item !== undefined) found.push({ item, cursor: [String(chunk.firstSeq + index)] });
      }
      if (found.length > limit) return pageOf(found, limit);
    }
  }
  return pageOf(found, limit);
}

export async function readPlannedChanges(
  db: Database,
  planId: string,
  { group, field, search, after, limit }: Paging & { group?: PreviewGroup; field?: string; search?: string },
): Promise<Page<PlannedChange>> {
  const plan = await loadPlan(db, planId);
  const needle = search?.toLowerCase();
  const anyTag = group ? [group] : field ? [fieldTag(field), 'added'] : undefined;
  const page = await pageThrough(
    db,
    plan,
    { after, limit, anyTag, containing: search && storedFragment(search) },
    (change) => {
      const { key, fields } = change;
      const groups = groupsOf(change);
      if (group ? !groups.includes(group) : groups.length === 0) return undefined;
      if (field && !fields.some((candidate) => candidate.field === field)) return undefined;
      if (
        needle &&
        ![...key, ...fields.flatMap(({ old, new: wanted }) => [old, wanted])].some((text) =>
          text?.toLowerCase().includes(needle),
        )
      ) {
        return undefined;
      }
      return change;
    },
  );
  await fillKeptValues(db, plan, page.items);
  return { ...page, items: page.items.map((change) => plannedChangeOf(change, plan.layout.key)) };
}

/** The longest part of a search that a stored line must hold as it stands, whatever its escapes and case. */
function storedFragment(search: string): string {
  const verbatim = (character: string): boolean =>
    encodeValue(character) === character &&
    (character < '\x7f' || character.toLowerCase() === character.toUpperCase());
  const parts = Array.from(search, (character) => (verbatim(character) ? character : '\0'))
    .join('')
    .split('\0');
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest));
}

/** The rows that were rejected against the live table. */
export async function readPlanProblems(
  db: Queryable,
  planId: string,
  paging: Paging,
): Promise<Page<Problem>> {
  return pageThrough(
    db,
    await loadPlan(db, planId),
    { ...paging, anyTag: ['rejected'] },
    ({ problem }) => problem,
  );
}
