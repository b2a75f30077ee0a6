import { prepared, type Queryable } from '@feedwright/database';

// The era comes first, so that no position is given twice after a restore or a failover.
const NUMBER = prepared(
  'SELECT feedwright.number_outbox()::float8 AS position FROM feedwright.current_era()',
);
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
