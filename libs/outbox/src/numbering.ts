import type { Queryable } from '@feedwright/database';

const NUMBER = 'SELECT feedwright.number_outbox()::float8 AS position';
const HEAD = 'SELECT position::float8 FROM feedwright.outbox_head';

/**
 * Gives a position to every committed entry that has none, and returns the last position. Positions
 * become visible in rising order, so a reader that follows them never passes over a late commit.
 * Call it outside any transaction.
 */
export async function numberOutbox(database: Queryable): Promise<number> {
  return (await database.one<{ position: number }>(NUMBER)).position;
}

export async function outboxHead(db: Queryable): Promise<number> {
  return (await db.one<{ position: number }>(HEAD)).position;
}
