import { itemHistory, type Catalog } from '@feedwright/catalog';
import type { HistoryEntry, OfferOrigin } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';

/** A value that has stayed through more of an offer's changes than this is shown with no origin. */
const HISTORY_ENTRIES_MAX = 1_000;

/** Where these fields of an offer have their values from, newest first. With `asOf`, those that it had then. */
export type FindOrigins = (
  offer: { supplier: string; key: string[] },
  fields: readonly string[],
  asOf?: string,
) => Promise<OfferOrigin[]>;

/** It reads each offer's history once. */
export function originFinder(db: Queryable, catalog: Catalog): FindOrigins {
  const histories = new Map<string, HistoryEntry[]>();
  return async ({ supplier, key }, fields, asOf) => {
    const name = JSON.stringify([supplier, key]);
    const history =
      histories.get(name) ??
      (await itemHistory(db, catalog, { supplier, key, limit: HISTORY_ENTRIES_MAX })).items;
    histories.set(name, history);
    const open = new Set(fields.filter((field) => !catalog.definition.key.includes(field)));
    return history.flatMap(({ at, source, importId, fileName, row, sheet, actor, ...entry }) => {
      if (asOf !== undefined && at > asOf) return [];
      const written = entry.fields.flatMap(({ field, effect }) =>
        effect === 'written' && open.delete(field) ? field : [],
      );
      return written.length > 0 ? { fields: written, at, source, importId, fileName, row, sheet, actor } : [];
    });
  };
}
