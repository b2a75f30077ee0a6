import { identityOf, onSheet, type HistoryEntry, type Page } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readSummaries } from '@feedwright/journal';
import type { Catalog } from '../definitions/registry';
import { findScopeId } from '../items/scopes';
import { pageOf, readCursor } from '../page';
import { decodeChange, shownEffect, writtenFields, type Change, type LineFormat } from './change';
import { addressesOf, type LineAddress } from './key-index';

const NEWEST: LineAddress = { changesetId: String(2n ** 63n - 1n), seq: 0 };

const COMMITTED_LINES = `
  SELECT a.id AS "changesetId", a.seq, c.layout, c.import_id AS "importId", r.at, chunk.line, chunk."rowNumber"
  FROM unnest($1::bigint[], $2::integer[]) WITH ORDINALITY AS a (id, seq, place)
  JOIN feedwright.changesets c ON c.id = a.id
  JOIN feedwright.change_runs r ON r.changeset_id = a.id AND r.first_seq <= a.seq AND a.seq < r.end_seq
  CROSS JOIN LATERAL (
    SELECT split_part(body, E'\\n', a.seq - first_seq + 1) AS line, row_numbers[a.seq - first_seq + 1] AS "rowNumber"
    FROM feedwright.change_chunks WHERE changeset_id = a.id AND first_seq <= a.seq
    ORDER BY first_seq DESC LIMIT 1) AS chunk
  ORDER BY place`;

interface CommittedLine extends LineAddress {
  importId: string | null;
  layout: LineFormat;
  at: Date;
  line: string;
  rowNumber: number;
}

interface ItemName {
  supplier: string;
  key: string[];
}

/** Who or which file and row wrote an item, newest first. */
export async function itemHistory(
  db: Queryable,
  catalog: Catalog,
  { field, before, limit, ...name }: ItemName & { field?: string; before?: string; limit: number },
): Promise<Page<HistoryEntry>> {
  const [changesetId = NEWEST.changesetId, seq = 0] = readCursor(before, 2, /^\d{1,18}$/) ?? [];
  const found: Found[] = [];
  for await (const { item, cursor } of entriesOf(
    db,
    catalog,
    name,
    { changesetId, seq: Number(seq) },
    limit + 1,
  )) {
    const fields = item.fields.filter((change) => change.field === (field ?? change.field));
    if (field === undefined || fields.length > 0) found.push({ item: { ...item, fields }, cursor });
    if (found.length > limit) break;
  }
  return pageOf(found, limit);
}

const ORIGINS_AT_ONCE = 100;

/** The entries that gave these fields their present values, each with only those of them that it gave. */
export async function valueOrigins(
  db: Queryable,
  catalog: Catalog,
  { fields: wanted, ...name }: ItemName & { fields: string[] },
): Promise<HistoryEntry[]> {
  const open = new Set(wanted);
  const origins: HistoryEntry[] = [];
  for await (const { item } of entriesOf(db, catalog, name, NEWEST, ORIGINS_AT_ONCE)) {
    const fields = writtenFields(item).filter(({ field }) => open.has(field));
    for (const { field } of fields) open.delete(field);
    if (fields.length > 0) origins.push({ ...item, fields });
    if (open.size === 0 || item.kind === 'added') break;
  }
  return origins;
}

interface Found {
  item: HistoryEntry;
  cursor: string[];
}

async function* entriesOf(
  db: Queryable,
  catalog: Catalog,
  { supplier, key }: ItemName,
  before: LineAddress,
  changesetsAtOnce: number,
): AsyncIterable<Found> {
  const identify = identityOf(catalog.definition);
  const identity = identify(key);
  const scopeId = await findScopeId(db, catalog, supplier);
  for await (const addresses of addressesOf(db, scopeId ?? 0, identity, before, changesetsAtOnce)) {
    const columns = [
      addresses.map((address) => address.changesetId),
      addresses.map((address) => address.seq),
    ];
    const lines = await db.rows<CommittedLine>(COMMITTED_LINES, columns);
    const imports = await readSummaries(
      db,
      lines.map(({ importId }) => importId),
    );
    for (const line of lines) {
      const change = decodeChange(line.line, line.rowNumber, line.layout);
      const { kind, version, row, fields, by } = change;
      const returned = endsAbsence(change) || undefined;
      if (identify(change.key) !== identity || (kind === 'unchanged' && fields.length === 0 && !returned))
        continue;
      const { importId } = line;
      const from = imports.get(importId);
      const item: HistoryEntry = {
        at: by?.at ?? line.at.toISOString(),
        version,
        kind,
        returned,
        source: from?.kind ?? by?.source ?? 'outside',
        importId,
        feed: from?.feed ?? null,
        fileName: from?.fileName ?? null,
        ...onSheet({ row }, line.layout.sheets),
        approvedBy: from?.approvedBy ?? null,
        actor: by?.actor ?? from?.sentBy ?? '',
        ...shownEffect(change),
      };
      yield { item, cursor: [line.changesetId, String(line.seq)] };
    }
  }
}

const endsAbsence = ({ kind, notes }: Change): boolean =>
  (kind === 'unchanged' || kind === 'changed') && Boolean(notes?.[0]?.absent) && !notes?.[1]?.absent;
