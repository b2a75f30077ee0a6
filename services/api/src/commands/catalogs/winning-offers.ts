import { unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import { findCatalog } from '@feedwright/catalog';
import type { BlobRef, HistoryEntry, TracedEntry } from '@feedwright/contracts';
import { readImport } from '@feedwright/journal';
import { originFinder, winnerInRow, type FindOrigins } from '@feedwright/offers';
import type { Context } from '../command';
import { readFileRows } from '../imports/file-rows';

const HEADER_ROW = 1;

async function readWinner(
  blobs: BlobStore,
  report: BlobRef,
  row: number,
): Promise<ReturnType<typeof winnerInRow>> {
  const rows: string[][] = [];
  for await (const batch of readFileRows(blobs, report, [HEADER_ROW, row]))
    rows.push(...batch.map(({ cells }) => cells));
  return winnerInRow(rows[0] ?? [], rows[1] ?? []);
}

/** Adds to each entry that a merge wrote the offer that won, for as long as the merge's file is kept. */
export async function withWinningOffers(
  { database, blobs, caller }: Context,
  entries: HistoryEntry[],
): Promise<TracedEntry[]> {
  const finders = new Map<string, FindOrigins | undefined>();
  async function finderFor(name: string): Promise<FindOrigins | undefined> {
    if (!finders.has(name)) {
      const catalog = await findCatalog(database, caller.tenant, name);
      finders.set(name, catalog && originFinder(database, catalog));
    }
    return finders.get(name);
  }

  async function trace({ importId, row }: HistoryEntry): Promise<TracedEntry['merge']> {
    const state = importId === null ? undefined : await readImport(database, importId);
    if (state?.source.kind !== 'file' || !state.source.offers) return undefined;
    const { catalog, fields } = state.source.offers;
    const winner =
      state.report && row !== null && (await unlessUnreadable(readWinner(blobs, state.report, row)));
    if (!winner) return { catalog, winner: null };
    const originsOf = await finderFor(catalog);
    return { catalog, winner: { ...winner, origins: (await originsOf?.(winner, fields, state.asOf)) ?? [] } };
  }

  const traced: TracedEntry[] = [];
  for (const entry of entries) traced.push({ ...entry, merge: await trace(entry) });
  return traced;
}
