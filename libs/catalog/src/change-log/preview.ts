import {
  asideSchema,
  encodeValue,
  onSheet,
  problemOfPart,
  Refusal,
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
import { decodeChunk, loadParts, readChunks, type ChunkFilter, type Plan } from './changesets';
import { fillKeptValues } from './kept-values';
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
    ...shownEffect(change),
  };
}

interface Paging {
  after?: string;
  limit: number;
}

interface Found<Item> {
  item: Item;
  seq: number;
}

/** The first lines that `pick` takes: more than `limit` of them, if there are more. */
async function findLines<Item>(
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

interface ChangeFilter {
  /** Default: the import's own. */
  catalog?: string;
  group?: PreviewGroup;
  field?: string;
  search?: string;
}

export async function readPlannedChanges(
  db: Database,
  planId: string,
  { catalog, group, field, search, after, limit }: Paging & ChangeFilter,
): Promise<Page<PlannedChange>> {
  const parts = await loadParts(db, planId);
  const plan = parts.find((part) => part.catalog === (catalog ?? part.catalog));
  if (!plan) {
    const filled = parts.map((part) => part.catalog).join(', ');
    throw new Refusal('not_found', `This import does not fill the catalog ${catalog}. It fills ${filled}.`);
  }
  const needle = search?.toLowerCase();
  const anyTag = group ? [group] : field ? [fieldTag(field), 'added'] : undefined;
  const firstSeq = Number(readCursor(after, 1, DIGITS)?.[0] ?? -1) + 1;
  const found = await findLines(
    db,
    plan,
    { firstSeq, limit, anyTag, containing: search && storedFragment(search) },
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
  const page = pageOf(
    found.map(({ item, seq }) => ({ item, cursor: [String(seq)] })),
    limit,
  );
  await fillKeptValues(db, plan, page.items);
  const named = parts.length > 1 ? plan.catalog : undefined;
  return {
    ...page,
    items: page.items.map((change) =>
      onSheet(plannedChangeOf(change, plan.layout.key, named), plan.layout.sheets),
    ),
  };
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
