import { previewGroup, Refusal, type Counts, type PlanDetails } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';
import { readSummaries } from '@feedwright/journal';
import { readAhead } from '@feedwright/runtime';
import { decodeChange, type Change, type LineFormat } from './change';
import { renamedDetails } from './renamed-fields';

export interface SeqRange {
  firstSeq: number;
  endSeq: number;
}

/** Lines that commit together. */
export interface PlannedBatch extends SeqRange {
  firstRow: number | null;
  lastRow: number | null;
  events: number;
}

/** A field that holds a stand-in while its value passes to another item. */
export interface Parking {
  field: string;
  /** The stand-in is null. */
  empty: boolean;
}

/** How the items that give a unique value to another item are written. Each is named by its identity. */
export interface Handovers {
  /** Some values pass under a deferrable constraint, which needs no order. */
  defers: boolean;
  parked: [identity: string, Parking[]][];
  rounds: [identity: string, round: number][];
}

export interface PlanRecord {
  hash: string;
  /** If items are set aside: the hash of the plan with all of them. */
  wholeHash?: string;
  basis: string;
  /** The scope's revision that the plan was computed against. */
  revision: number;
  /** See `Capture.stamp`. */
  captureStamp: string | null;
  /** A hash of the lookup tables that references were resolved in. */
  lookupsHash: string;
  /** Only for a file that has this part. */
  contentHash?: string;
  /** See `MissingChildren.spared`. Null if they were too many to keep. */
  spared?: string[] | null;
  /** Every part has as many, and those at the same place commit together. */
  batches: PlannedBatch[];
  handovers?: Handovers;
  counts: Counts;
  /** In a plan with several parts: the catalog at the top of this part's families. */
  root?: string;
  details: PlanDetails;
}

export interface Changeset {
  id: string;
  scopeId: number;
  importId: string | null;
  layout: LineFormat;
  size: number;
}

/** What an import would do to one catalog. */
export type Plan = Changeset & PlanRecord & { catalog: string };

/** Parents first. The first is the import's own catalog, whose id and hash stand for the whole. */
export type PlanParts = readonly [Plan, ...Plan[]];

export const CHANGESET_COLUMNS = `c.id, c.scope_id AS "scopeId", c.import_id AS "importId", c.layout, c.size`;
const LOAD_PARTS = prepared(`
  SELECT ${CHANGESET_COLUMNS}, plan,
    (SELECT name FROM feedwright.scopes JOIN feedwright.catalogs ON catalogs.id = catalog_id WHERE scopes.id = scope_id) AS catalog
  FROM feedwright.changesets c WHERE (id = $1 OR part_of = $1) AND plan IS NOT NULL ORDER BY id`);

/** An earlier release's plan lacks the groups that came after it. */
const NO_GROUPS = Object.fromEntries(previewGroup.options.map((group) => [group, 0]));

export async function loadParts(db: Queryable, planId: string): Promise<PlanParts> {
  const found = await db.rows<Changeset & { catalog: string; plan: PlanRecord }>(LOAD_PARTS, [planId]);
  const [own, ...others] = found.map(({ plan, ...changeset }) => ({
    ...changeset,
    ...plan,
    details: {
      ...renamedDetails(plan.details, changeset.layout),
      groups: { ...NO_GROUPS, ...plan.details.groups },
    },
  }));
  if (own?.id !== planId)
    throw new Refusal(
      'data.expired',
      'This plan is no longer kept. It was never applied, or its catalog was removed.',
    );
  return [own, ...others];
}

/** The one part that has this id. */
export const loadPlan = async (db: Queryable, planId: string): Promise<Plan> =>
  (await loadParts(db, planId))[0];

export interface Chunk {
  firstSeq: number;
  rowNumbers: number[];
  tags: string[];
  /** Each line ends in a line break. */
  body: string;
}

export interface ChunkFilter extends Partial<SeqRange> {
  /** Only chunks with one of these tags. */
  anyTag?: string[];
  /** SQL over a chunk's `tags` and `body`. */
  condition?: string;
  chunksAtOnce?: number;
  /** Gives the chunks at the range's ends with all their lines. */
  uncut?: boolean;
}

// Retention may have deleted chunks, so the one that starts last before a line need not hold it.
const chunksSql = (condition: string): string => `
  SELECT first_seq AS "firstSeq", to_json(row_numbers) AS "rowNumbers", tags, body FROM feedwright.change_chunks
  WHERE changeset_id = $1 AND first_seq < $3
    AND first_seq >= (SELECT coalesce(max(first_seq), 0) FROM feedwright.change_chunks WHERE changeset_id = $1 AND first_seq <= $2)
    AND (first_seq >= $2 OR first_seq + cardinality(row_numbers) > $2)
    AND ($4::text[] IS NULL OR tags && $4)
    AND (${condition})
  ORDER BY first_seq LIMIT $5`;

/** The chunks that hold a range of lines, cut to that range. */
export async function* readChunks(
  db: Queryable,
  changeset: Changeset,
  filter: ChunkFilter = {},
): AsyncIterable<Chunk[]> {
  const { endSeq = changeset.size, anyTag, condition = 'true', chunksAtOnce = 5, uncut } = filter;
  for (let firstSeq = filter.firstSeq ?? 0; firstSeq < endSeq;) {
    const chunks = await db.rows<Chunk>(chunksSql(condition), [
      changeset.id,
      firstSeq,
      endSeq,
      anyTag,
      chunksAtOnce,
    ]);
    if (chunks.length > 0) yield uncut ? chunks : chunks.map((chunk) => cut(chunk, { firstSeq, endSeq }));
    const last = chunks[chunksAtOnce - 1];
    firstSeq = last ? last.firstSeq + last.rowNumbers.length : endSeq;
  }
}

function cut(chunk: Chunk, { firstSeq, endSeq }: SeqRange): Chunk {
  const from = Math.max(0, firstSeq - chunk.firstSeq);
  const to = Math.min(chunk.rowNumbers.length, endSeq - chunk.firstSeq);
  if (to - from === chunk.rowNumbers.length) return chunk;
  const body = [...chunk.body.split('\n').slice(from, to), ''].join('\n');
  return { ...chunk, firstSeq: chunk.firstSeq + from, rowNumbers: chunk.rowNumbers.slice(from, to), body };
}

export function decodeChunk({ body, rowNumbers }: Chunk, layout: LineFormat): Change[] {
  const lines = body.split('\n');
  return rowNumbers.map((rowNumber, index) => decodeChange(lines[index] ?? '', rowNumber, layout));
}

export async function* readChanges(
  db: Queryable,
  changeset: Changeset,
  filter?: ChunkFilter,
): AsyncIterable<Change[]> {
  for await (const chunks of readAhead(readChunks(db, changeset, filter))) {
    yield chunks.flatMap((chunk) => decodeChunk(chunk, changeset.layout));
  }
}

const NEVER_APPLIED = 'NOT EXISTS (SELECT FROM feedwright.change_runs WHERE changeset_id = c.id)';
const OLD_PLANS = `
  SELECT id, coalesce(part_of, id) AS "planId", import_id AS "importId" FROM feedwright.changesets c
  WHERE created_at < $1 AND ${NEVER_APPLIED}`;
// It asks again, because a plan may have been applied in part, and then replaced, since it was listed.
const DELETE_UNUSED = `
  WITH deleted AS (
    DELETE FROM feedwright.changesets c WHERE id = ANY($1) AND ${NEVER_APPLIED}
    RETURNING id, scope_id
  ), unindexed AS (
    DELETE FROM feedwright.change_index USING deleted, generate_series(0, 255) AS buckets (number)
    WHERE change_index.scope_id = deleted.scope_id AND bucket = number AND changeset_id = deleted.id
  )
  SELECT FROM deleted`;

export const deleteChangesets = (db: Queryable, ids: string[]): Promise<number> =>
  db.run(DELETE_UNUSED, [ids]);

/** Deletes plans that were never applied and never can be. Gives their number. */
export async function deleteUnusedChangesets(db: Queryable, olderThan: Date): Promise<number> {
  const plans = await db.rows<Pick<Changeset, 'id' | 'importId'> & { planId: string }>(OLD_PLANS, [
    olderThan,
  ]);
  const imports = await readSummaries(
    db,
    plans.map(({ importId }) => importId),
  );
  const unused = plans.filter(({ planId, importId }) => {
    const owner = imports.get(importId);
    return owner?.planId !== planId || ['rejected', 'superseded', 'cancelled'].includes(owner.status);
  });
  return deleteChangesets(
    db,
    unused.map(({ id }) => id),
  );
}
