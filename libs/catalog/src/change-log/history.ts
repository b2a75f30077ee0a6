import { identityOf, type HistoryEntry } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import type { Catalog } from '../definitions/registry';
import { findScopeId } from '../items/scopes';
import { pageOf, readCursor, type Page } from '../page';
import { decodeChange, type LineFormat } from './change';
import { addressesOf, type LineAddress } from './key-index';

const NEWEST: LineAddress = { changesetId: String(2n ** 63n - 1n), seq: 0 };

const COMMITTED_LINES = `
  SELECT a.id AS "changesetId", a.seq, c.layout, c.import_id AS "importId", r.at, chunk.line, chunk."rowNumber",
    i.feed, i.state->'source'->>'kind' AS source, i.state->'source'->>'fileName' AS "fileName",
    i.state->'actor'->>'name' AS actor, i.state->'approval'->'actor'->>'name' AS "approvedBy"
  FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS a (id, seq, place)
  JOIN feedwright.changesets c ON c.id = a.id
  JOIN feedwright.change_runs r ON r.changeset_id = a.id AND r.first_seq <= a.seq AND a.seq < r.end_seq
  LEFT JOIN feedwright.imports i ON i.id = c.import_id
  CROSS JOIN LATERAL (
    SELECT split_part(body, E'\\n', a.seq - first_seq + 1) AS line, row_numbers[a.seq - first_seq + 1] AS "rowNumber"
    FROM feedwright.change_chunks WHERE changeset_id = a.id AND first_seq <= a.seq
    ORDER BY first_seq DESC LIMIT 1) AS chunk
  ORDER BY place`;

interface CommittedLine
  extends LineAddress, Pick<HistoryEntry, 'importId' | 'feed' | 'fileName' | 'approvedBy'> {
  layout: LineFormat;
  at: Date;
  line: string;
  rowNumber: number;
  source: HistoryEntry['source'] | null;
  actor: string | null;
}

/** Who or which file and row wrote an item, newest first. */
export async function itemHistory(
  db: Queryable,
  catalog: Catalog,
  { supplier, key, before, limit }: { supplier: string; key: string[]; before?: string; limit: number },
): Promise<Page<HistoryEntry>> {
  const identify = identityOf(catalog.definition);
  const identity = identify(key);
  const [changesetId = NEWEST.changesetId, seq = 0] = readCursor(before, 2, /^\d{1,18}$/) ?? [];
  const scopeId = await findScopeId(db, catalog, supplier);
  const found: { item: HistoryEntry; cursor: string[] }[] = [];

  for await (const addresses of addressesOf(
    db,
    scopeId ?? 0,
    identity,
    { changesetId, seq: Number(seq) },
    limit + 1,
  )) {
    const columns = [
      addresses.map((address) => address.changesetId),
      addresses.map((address) => address.seq),
    ];
    for (const line of await db.rows<CommittedLine>(COMMITTED_LINES, columns)) {
      const { key, kind, version, row, fields, by } = decodeChange(line.line, line.rowNumber, line.layout);
      if (identify(key) !== identity || (kind === 'unchanged' && fields.length === 0)) continue;
      const { importId, feed, fileName, approvedBy } = line;
      const origin = { source: line.source ?? 'outside', importId, feed, fileName, row, approvedBy };
      const [at, actor] = [by?.at ?? line.at.toISOString(), by?.actor ?? line.actor ?? ''];
      found.push({
        item: { at, version, kind, ...origin, actor, fields },
        cursor: [line.changesetId, String(line.seq)],
      });
    }
    if (found.length > limit) break;
  }
  return pageOf(found, limit);
}
