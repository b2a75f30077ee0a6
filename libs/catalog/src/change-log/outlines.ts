import type { Queryable } from '@feedwright/database';
import { lastAtMost } from '@feedwright/runtime';
import { storedName } from './change';
import type { Changeset } from './changesets';
import { UNINDEXED_TAG } from './chunk-draft';
import { seqsOf } from './key-index';
import type { MoveSpan } from './moves';

/** What is known of a chunk without reading its lines. */
export interface Outline {
  firstSeq: number;
  /** One for each number that its lines write. */
  spans: MoveSpan[];
  /** Whether the key index has each of its lines. */
  isIndexed: boolean;
}

const OUTLINES = `
  SELECT first_seq, moves, moves IS NOT NULL AND '${UNINDEXED_TAG}' <> ALL (tags) FROM feedwright.change_chunks
  WHERE changeset_id = $1 ORDER BY first_seq`;
const ANY_MOVE: MoveSpan = [-Infinity, Infinity];

/** With `only`, the moves of other fields are left out. */
export async function readOutlines(db: Queryable, changeset: Changeset, only?: string): Promise<Outline[]> {
  const stored = only && storedName(changeset.layout)(only);
  const rows = await db.tuples<[number, Record<string, MoveSpan> | null, boolean]>(OUTLINES, [changeset.id]);
  return rows.map(([firstSeq, moves, isIndexed]) => ({
    firstSeq,
    spans: moves
      ? Object.entries(moves).flatMap(([field, span]) => (field === (stored ?? field) ? [span] : []))
      : [ANY_MOVE],
    isIndexed,
  }));
}

/** Of all of a changeset's chunks, those that may have a line of one of these items. */
export async function chunksWithItems(
  db: Queryable,
  changeset: Changeset,
  all: Outline[],
  identities: Iterable<string>,
): Promise<Outline[]> {
  const starts = Int32Array.from(all, ({ firstSeq }) => firstSeq);
  const places = new Set((await seqsOf(db, changeset, identities)).map((seq) => lastAtMost(starts, seq)));
  return all.filter(({ isIndexed }, place) => !isIndexed || places.has(place));
}

/** As the condition of a `ChunkFilter`. */
export const isAmong = (chunks: Outline[]): string =>
  `first_seq = ANY ('{${chunks.map(({ firstSeq }) => firstSeq).join()}}'::integer[])`;
