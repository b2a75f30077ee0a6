import type { Queryable } from '@feedwright/database';
import type { OutboxEntry } from './entry';

export type EntryKind = OutboxEntry['kind'];

export type NumberedEntry<Kind extends EntryKind = EntryKind> = Extract<OutboxEntry, { kind: Kind }> & {
  position: number;
  /** Of the era in which it got its position. */
  base: number;
  at: Date;
  tenant: string;
  catalog: string;
};

export interface EntrySelection<Kind extends EntryKind> {
  kinds: readonly Kind[];
  /** Both ends are included. */
  from: number;
  through: number;
  of?: { tenant: string; catalog: string };
  newerThan?: Date;
}

const ENTRIES_PER_PAGE = 200;

const READ_PAGE = `
  SELECT position::float8, at, tenant, catalog, kind, payload,
    (SELECT max(base) FROM feedwright.eras WHERE base < position)::float8 AS base
  FROM feedwright.outbox
  WHERE position BETWEEN $1 AND $2 AND kind = ANY($3)
    AND ($4::text IS NULL OR (tenant = $4 AND catalog = $5))
    AND ($6::timestamptz IS NULL OR at > $6)
  ORDER BY outbox.position LIMIT ${ENTRIES_PER_PAGE}`;

/** Pages of entries in the order of their positions. No connection is held between pages. */
export async function* readEntries<Kind extends EntryKind>(
  db: Queryable,
  { kinds, from, through, of, newerThan }: EntrySelection<Kind>,
): AsyncIterable<NumberedEntry<Kind>[]> {
  for (let next = from; next <= through;) {
    const values = [next, through, kinds, of?.tenant, of?.catalog, newerThan];
    const page = await db.rows<NumberedEntry<Kind>>(READ_PAGE, values);
    const last = page.at(-1);
    if (last) yield page;
    if (!last || page.length < ENTRIES_PER_PAGE) return;
    next = last.position + 1;
  }
}
