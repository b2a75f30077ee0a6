import type { Counts, ImportStatus, PartCounts, RecordedEvent } from '@feedwright/contracts';
import { prepared, type Queryable } from '@feedwright/database';

/** One event of an import's stream, and where the import stood after it. */
export interface ImportEntry {
  kind: 'import';
  payload: {
    recorded: RecordedEvent;
    supplier: string;
    feed: string | null;
    status: ImportStatus;
    counts: Counts;
    parts?: Record<string, PartCounts>;
  };
}

/** Stands for all item events of one committed run of the change log. */
export interface ChangesEntry {
  kind: 'changes';
  payload: { runId: string; supplier: string; events: number };
}

/** Something about a feed that needs a person, or no longer does. */
export interface AlertEntry {
  kind: 'alert';
  payload: {
    feed: string;
    supplier: string;
    alert: string;
    raised: boolean;
    importId: string | null;
    message: string;
  };
}

export type OutboxEntry = ImportEntry | ChangesEntry | AlertEntry;

export const OUTBOX_CHANNEL = 'feedwright_outbox';

const APPEND = prepared(`
  WITH appended AS (
    INSERT INTO feedwright.outbox (tenant, catalog, kind, payload)
    SELECT $1, $2, entry->>'kind', entry->'payload'
    FROM jsonb_array_elements($3) WITH ORDINALITY AS entries (entry, place)
    ORDER BY place
  )
  SELECT pg_notify('${OUTBOX_CHANNEL}', '')`);

/** Call it in the transaction that makes the entries true. */
export async function appendToOutbox(
  tx: Queryable,
  { tenant, catalog }: { tenant: string; catalog: string },
  entries: readonly OutboxEntry[],
): Promise<void> {
  await tx.run(APPEND, [tenant, catalog, JSON.stringify(entries)]);
}
