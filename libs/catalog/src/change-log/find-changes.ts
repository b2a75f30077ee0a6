import {
  identityOf,
  onSheet,
  Refusal,
  type CatalogDefinition,
  type HoldName,
  type Page,
  type PlannedChange,
  type PreviewGroup,
} from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { DIGITS, pageOf, readCursor } from '../page';
import { groupsOf, type Change } from './change';
import { loadParts, type Plan } from './changesets';
import { fieldTag } from './chunk-draft';
import { fillKeptValues } from './kept-values';
import { largestOf, movesIn, type MoveSpan } from './moves';
import { chunksWithItems, isAmong, readOutlines, type Outline } from './outlines';
import { readPlanList } from './plan-lists';
import { firstOf, plannedChangeOf, readLines, type Found, type Paging } from './preview';
import { searchLines, type LineSearch } from './search-lines';

type Line = Found<Change>;

/** A sorted page starts with this many chunks, and reads twice as many each time that they do not settle it. */
const FIRST_CHUNKS = 4;

export interface ChangeFilter {
  /** Default: the import's own. */
  catalog?: string;
  group?: PreviewGroup;
  field?: string;
  hold?: HoldName;
  search?: string;
  /** The field that people know an item by, and the items whose live value of it the search finds. */
  label?: { field: string; findLive(search: string): Promise<ReadonlySet<string> | undefined> };
  /** In percent. */
  moveAbove?: number;
  moveUpTo?: number;
  sort?: 'file' | 'move';
}

export async function readPlannedChanges(
  db: Database,
  planId: string,
  { after, limit, ...filter }: Paging & ChangeFilter,
): Promise<Page<PlannedChange>> {
  const { catalog, group, field } = filter;
  const parts = await loadParts(db, planId);
  const plan = parts.find((part) => part.catalog === (catalog ?? part.catalog));
  if (!plan) {
    const filled = parts.map((part) => part.catalog).join(', ');
    throw new Refusal('not_found', `This import does not fill the catalog ${catalog}. It fills ${filled}.`);
  }
  const anyTag = group ? [group] : field ? [fieldTag(field), 'added'] : undefined;
  const search = await searchOf(db, plan, filter);
  const { matches, chunks: possible } = await matcherOf(db, plan, filter);

  async function* matching(plan: Plan, among: Outline[] | undefined, firstSeq = 0): AsyncIterable<Line[]> {
    const chunks = { anyTag, firstSeq, condition: among && isAmong(among) };
    const candidates = search
      ? searchLines(db, plan, chunks, search)
      : readLines(db, plan, { ...chunks, limit });
    for await (const lines of candidates) yield lines.filter(({ item }) => matches(item));
  }
  async function inFileOrder(plan: Plan): Promise<{ item: Change; cursor: string[] }[]> {
    const firstSeq = Number(readCursor(after, 1, DIGITS)?.[0] ?? -1) + 1;
    const found = await firstOf(matching(plan, possible, firstSeq), limit);
    return found.map(({ item, seq }) => ({ item, cursor: [String(seq)] }));
  }
  const page = pageOf(
    filter.sort === 'move'
      ? await largestMoves(
          possible ?? (await readOutlines(db, plan, field)),
          (some) => matching(plan, some),
          plan,
          { field, after, limit },
        )
      : await inFileOrder(plan),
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

/** Where a filter rules out whole chunks, `chunks` are the others. */
async function matcherOf(
  db: Queryable,
  plan: Plan,
  { group, field, hold, moveAbove = -Infinity, moveUpTo = Infinity }: ChangeFilter,
): Promise<{ matches: (change: Change) => boolean; chunks?: Outline[] }> {
  const held = hold && (await readPlanList(db, plan.id, hold));
  const identify = held && (await identifierOf(db, plan));
  const hasRange = moveAbove > -Infinity || moveUpTo < Infinity;
  const reachesRange = ([least, greatest]: MoveSpan): boolean => greatest > moveAbove && least <= moveUpTo;
  function matches(change: Change): boolean {
    const { key, fields } = change;
    const groups = groupsOf(change);
    if (group ? !groups.includes(group) : groups.length === 0) return false;
    if (field && !fields.some((candidate) => candidate.field === field)) return false;
    if (identify && !held.has(identify(key))) return false;
    return !hasRange || movesIn(change, plan.layout, field).some((move) => reachesRange([move, move]));
  }
  if (!held && !hasRange) return { matches };
  const all = await readOutlines(db, plan, field);
  const chunks = held ? await chunksWithItems(db, plan, all, held) : all;
  return { matches, chunks: chunks.filter(({ spans }) => !hasRange || spans.some(reachesRange)) };
}

async function searchOf(
  db: Queryable,
  plan: Plan,
  { search: text, group, label }: ChangeFilter,
): Promise<LineSearch | undefined> {
  if (!text) return undefined;
  const onlyAdded = group === 'added' || plan.details.groups.added === plan.size;
  const live = onlyAdded ? undefined : await label?.findLive(text);
  if (!live?.size) return { text, label: label?.field };
  const identify = await identifierOf(db, plan);
  const chunks = await chunksWithItems(db, plan, await readOutlines(db, plan), live);
  return { text, label: label?.field, labelled: { has: (key) => live.has(identify(key)), chunks } };
}

const DEFINITION = `
  SELECT definition FROM feedwright.scopes JOIN feedwright.catalogs ON catalogs.id = catalog_id WHERE scopes.id = $1`;

const identifierOf = async (db: Queryable, { scopeId }: Plan): Promise<(key: string[]) => string> =>
  identityOf((await db.one<{ definition: CatalogDefinition }>(DEFINITION, [scopeId])).definition);

/** The next lines by the size of their move, and then by their place. It reads chunks until no other can have one. */
async function largestMoves(
  chunks: Outline[],
  linesIn: (chunks: Outline[]) => AsyncIterable<Line[]>,
  { layout }: Plan,
  { field, after, limit }: Paging & { field?: string },
): Promise<{ item: Change; cursor: string[] }[]> {
  type Place = { size: number; seq: number };
  const order = (one: Place, other: Place): number =>
    one.size === other.size ? one.seq - other.seq : other.size - one.size;
  const [size = Infinity, seq = -1] = readCursor(after, 2, /^[\d.e+-]+$/)?.map(Number) ?? [];
  // No line of a chunk comes before this place.
  let unread = chunks
    .map((chunk) => ({ chunk, size: largestOf(chunk.spans.flat()), seq: chunk.firstSeq }))
    .sort(order);
  let found: (Place & { item: Change })[] = [];
  for (let count = FIRST_CHUNKS; unread.length > 0; count *= 2) {
    for await (const lines of linesIn(unread.splice(0, count).map(({ chunk }) => chunk))) {
      for (const { item, seq: place } of lines) {
        const line = { item, size: largestOf(movesIn(item, layout, field)), seq: place };
        if (order({ size, seq }, line) < 0) found.push(line);
      }
      found = found.sort(order).slice(0, limit + 1);
    }
    const last = found[limit];
    if (last) unread = unread.filter((first) => order(first, last) < 0);
  }
  return found.map((line) => ({ item: line.item, cursor: [String(line.size), String(line.seq)] }));
}
