import { identityOf, onSheet, type HistoryEntry, type Page } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readSummaries } from '@feedwright/journal';
import type { Catalog } from '../definitions/registry';
import { findScopeId } from '../items/scopes';
import { pageOf, readCursor } from '../page';
import { restates, shownEffect, writtenFields, type Change } from './change';
import { ItemLines, type CommittedLine } from './item-lines';
import type { LineAddress } from './key-index';

interface ItemName {
  supplier: string;
  key: string[];
}

const SEQ_MAX = 2 ** 31 - 1;
const ENTRIES_AT_ONCE = 25;

const linesOf = async (db: Queryable, catalog: Catalog, supplier: string): Promise<ItemLines> =>
  new ItemLines(db, (await findScopeId(db, catalog, supplier)) ?? 0, identityOf(catalog.definition));

/** The key of the item that has this one, or else had it last. */
export const presentKey = async (
  db: Queryable,
  catalog: Catalog,
  { supplier, key }: ItemName,
): Promise<string[]> => (await linesOf(db, catalog, supplier)).presentKey(key);

/** Who or which file and row wrote an item under any of its keys, newest first. */
export async function itemHistory(
  db: Queryable,
  catalog: Catalog,
  { field, before, limit, ...name }: ItemName & { field?: string; before?: string; limit: number },
): Promise<Page<HistoryEntry>> {
  const [changesetId, seq] = readCursor(before, 2, /^\d{1,18}$/) ?? [];
  const last = changesetId === undefined ? undefined : { changesetId, seq: Math.min(Number(seq), SEQ_MAX) };
  const found: Found[] = [];
  for await (const { item, cursor } of entriesOf(db, catalog, name, last)) {
    const fields = item.fields.filter((change) => change.field === (field ?? change.field));
    if (field === undefined || fields.length > 0) found.push({ item: { ...item, fields }, cursor });
    if (found.length > limit) break;
  }
  return pageOf(found, limit);
}

/** The entries that gave these fields their present values, each with only those of them that it gave. */
export async function valueOrigins(
  db: Queryable,
  catalog: Catalog,
  { fields: wanted, ...name }: ItemName & { fields: string[] },
): Promise<HistoryEntry[]> {
  const open = new Set(wanted);
  const origins: HistoryEntry[] = [];
  for await (const { item } of entriesOf(db, catalog, name)) {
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
  last?: LineAddress,
): AsyncIterable<Found> {
  const lines: CommittedLine[] = [];
  for await (const line of (await linesOf(db, catalog, supplier)).ofItem(key, last)) {
    const { change } = line;
    if (restates(change)) continue;
    if (change.kind !== 'unchanged' || change.fields.length > 0 || endsAbsence(change)) lines.push(line);
    if (lines.length === ENTRIES_AT_ONCE) yield* await asEntries(db, lines.splice(0));
  }
  yield* await asEntries(db, lines);
}

async function asEntries(db: Queryable, lines: CommittedLine[]): Promise<Found[]> {
  const imports = await readSummaries(
    db,
    lines.map(({ importId }) => importId),
  );
  return lines.map(({ change, importId, layout, at, changesetId, seq }) => {
    const { kind, version, row, by } = change;
    const from = imports.get(importId);
    const item: HistoryEntry = {
      at: by?.at ?? at.toISOString(),
      version,
      kind,
      returned: endsAbsence(change) || undefined,
      source: from?.kind ?? by?.source ?? 'outside',
      importId,
      feed: from?.feed ?? null,
      fileName: from?.fileName ?? null,
      ...onSheet({ row }, layout.sheets),
      approvedBy: from?.approvedBy ?? null,
      actor: by?.actor ?? from?.sentBy ?? '',
      ...shownEffect(change, layout.key),
    };
    return { item, cursor: [changesetId, String(seq)] };
  });
}

const endsAbsence = ({ kind, notes }: Change): boolean =>
  (kind === 'unchanged' || kind === 'changed') && Boolean(notes?.[0]?.absent) && !notes?.[1]?.absent;
