import {
  encodeValue,
  identityOf,
  KEY_SEPARATOR,
  onSheet,
  Refusal,
  type CatalogDefinition,
  type HoldName,
  type Page,
  type PlannedChange,
  type PreviewGroup,
} from '@feedwright/contracts';
import type { Database, Queryable } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { DIGITS, pageOf, readCursor } from '../page';
import { groupsOf, type Change } from './change';
import { decodeChunk, loadParts, readChunks, type ChunkFilter, type Plan } from './changesets';
import { fieldTag } from './chunk-draft';
import { fillKeptValues } from './kept-values';
import { movesIn } from './moves';
import { readPlanList } from './plan-lists';
import { findLines, plannedChangeOf, type Paging } from './preview';

export interface ChangeFilter {
  /** Default: the import's own. */
  catalog?: string;
  group?: PreviewGroup;
  field?: string;
  hold?: HoldName;
  search?: string;
  /** The items that the search finds by a label, which their lines may lack. */
  labelled?: ReadonlySet<string>;
  /** In percent. */
  moveAbove?: number;
  moveUpTo?: number;
  sort?: 'file' | 'move';
}

/** With more, it is quicker to read every chunk than to look for each key in it. */
const KEYS_SOUGHT_MAX = 20;

export async function readPlannedChanges(
  db: Database,
  planId: string,
  { after, limit, ...filter }: Paging & ChangeFilter,
): Promise<Page<PlannedChange>> {
  const { catalog, group, field, search, labelled = new Set() } = filter;
  const parts = await loadParts(db, planId);
  const plan = parts.find((part) => part.catalog === (catalog ?? part.catalog));
  if (!plan) {
    const filled = parts.map((part) => part.catalog).join(', ');
    throw new Refusal('not_found', `This import does not fill the catalog ${catalog}. It fills ${filled}.`);
  }
  const sought = search && labelled.size <= KEYS_SOUGHT_MAX ? [search, ...labelled] : undefined;
  const chunks: ChunkFilter = {
    anyTag: group ? [group] : field ? [fieldTag(field), 'added'] : undefined,
    containing: sought?.map((text) => storedFragment(text.split(KEY_SEPARATOR)[0] ?? '')),
  };
  const matches = await matcherOf(db, plan, filter);

  async function inFileOrder(plan: Plan): Promise<{ item: Change; cursor: string[] }[]> {
    const firstSeq = Number(readCursor(after, 1, DIGITS)?.[0] ?? -1) + 1;
    const pick = (change: Change): Change | undefined => (matches(change) ? change : undefined);
    const found = await findLines(db, plan, { ...chunks, firstSeq, limit }, pick);
    return found.map(({ item, seq }) => ({ item, cursor: [String(seq)] }));
  }
  const page = pageOf(
    filter.sort === 'move'
      ? await largestMoves(db, plan, { chunks, matches, field, after, limit })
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

async function matcherOf(
  db: Queryable,
  plan: Plan,
  { group, field, hold, search, labelled, moveAbove, moveUpTo }: ChangeFilter,
): Promise<(change: Change) => boolean> {
  const needle = search?.toLowerCase();
  const held = hold && (await readPlanList(db, plan.id, hold));
  const identify = (held ?? labelled?.size) ? await identifierOf(db, plan) : undefined;
  const isIn = (items: ReadonlySet<string> | undefined, { key }: Change): boolean =>
    items !== undefined && identify !== undefined && items.has(identify(key));
  const isInRange = (move: number): boolean =>
    (moveAbove === undefined || move > moveAbove) && (moveUpTo === undefined || move <= moveUpTo);
  return (change) => {
    const { key, fields } = change;
    const groups = groupsOf(change);
    if (group ? !groups.includes(group) : groups.length === 0) return false;
    if (field && !fields.some((candidate) => candidate.field === field)) return false;
    if (held && !isIn(held, change)) return false;
    if ((moveAbove ?? moveUpTo) !== undefined && !movesIn(change, plan.layout, field).some(isInRange))
      return false;
    if (!needle || isIn(labelled, change)) return true;
    const texts = [
      ...key,
      ...(change.renamed?.from ?? []),
      ...fields.flatMap(({ old, new: wanted }) => [old, wanted]),
    ];
    return texts.some((text) => text?.toLowerCase().includes(needle));
  };
}

const DEFINITION = `
  SELECT definition FROM feedwright.scopes JOIN feedwright.catalogs ON catalogs.id = catalog_id WHERE scopes.id = $1`;

const identifierOf = async (db: Queryable, { scopeId }: Plan): Promise<(key: string[]) => string> =>
  identityOf((await db.one<{ definition: CatalogDefinition }>(DEFINITION, [scopeId])).definition);

/** The next lines by the size of their move, and then by their place. It reads them all, and keeps only a page or two. */
async function largestMoves(
  db: Queryable,
  plan: Plan,
  {
    chunks,
    matches,
    field,
    after,
    limit,
  }: Paging & { chunks: ChunkFilter; matches(change: Change): boolean; field?: string },
): Promise<{ item: Change; cursor: string[] }[]> {
  type Place = { size: number; seq: number };
  const order = (one: Place, other: Place): number =>
    one.size === other.size ? one.seq - other.seq : other.size - one.size;
  const [size = Infinity, seq = -1] = readCursor(after, 2, /^(Infinity|[\d.e+-]+)$/)?.map(Number) ?? [];
  let found: (Place & { item: Change })[] = [];
  for await (const batch of readAhead(readChunks(db, plan, chunks))) {
    for (const chunk of batch) {
      for (const [index, item] of decodeChunk(chunk, plan.layout).entries()) {
        const largest = Math.max(0, ...movesIn(item, plan.layout, field).map(Math.abs));
        const line = { item, size: largest, seq: chunk.firstSeq + index };
        if (order({ size, seq }, line) < 0 && matches(item)) found.push(line);
      }
    }
    found = found.sort(order).slice(0, limit + 1);
  }
  return found.map((line) => ({ item: line.item, cursor: [String(line.size), String(line.seq)] }));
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
