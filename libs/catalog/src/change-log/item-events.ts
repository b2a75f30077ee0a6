import type { ItemEventData, JsonValue, Value } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { jsonValueOf } from '../items/item-model';
import { isPublished, writtenFields, type Layout, type PublishedKind } from './change';
import { decodeChunk, readChunks } from './changesets';
import { RUNS, type Run } from './runs';

export interface ItemEvent {
  /** Its place in the run. Offsets rise, with gaps. */
  offset: number;
  type: `feedwright.item.${PublishedKind}.v1`;
  at: string;
  data: ItemEventData;
}

const RUN_WITH_NAMES = `
  SELECT run.*, catalogs.tenant, catalogs.name AS catalog, scopes.supplier
  FROM (${RUNS} WHERE r.id = $1) AS run
  JOIN feedwright.scopes ON scopes.id = run."scopeId"
  JOIN feedwright.catalogs ON catalogs.id = scopes.catalog_id`;

/** The events that one outbox entry of kind `changes` stands for, from `fromOffset` on. */
export async function* readItemEvents(
  db: Queryable,
  runId: string,
  fromOffset: number,
): AsyncIterable<ItemEvent[]> {
  const run = await db.one<Run & Pick<ItemEventData, 'tenant' | 'catalog' | 'supplier'>>(RUN_WITH_NAMES, [
    runId,
  ]);
  const { tenant, catalog, supplier, importId, layout } = run;
  const committedAt = run.at.toISOString();
  const [keyOf, valuesOf] = [objectMaker(layout, layout.key), objectMaker(layout, layout.publish)];
  const range = { firstSeq: run.firstSeq + fromOffset, endSeq: run.endSeq };

  for await (const chunks of readAhead(readChunks(db, run, range))) {
    for (const chunk of chunks) {
      const events: ItemEvent[] = [];
      for (const [index, change] of decodeChunk(chunk, layout).entries()) {
        if (!isPublished(change)) continue;
        const fields = writtenFields(change).map(({ field }) => field);
        const [key, values] = [keyOf(change.key), valuesOf(change.published)];
        events.push({
          offset: chunk.firstSeq + index - run.firstSeq,
          type: `feedwright.item.${change.kind}.v1`,
          at: change.by?.at ?? committedAt,
          data: { tenant, catalog, supplier, key, version: change.version, importId, fields, values },
        });
      }
      if (events.length > 0) yield events;
    }
  }
}

/** Gives the function that turns the values of these fields, in this order, into an event's object. */
export function objectMaker(
  { types }: Layout,
  names: string[],
): (values: readonly Value[]) => Record<string, JsonValue> {
  const fields = names.map((name, index) => ({ name, index, type: types[name] ?? 'text' }));
  return (values) => {
    const object: Record<string, JsonValue> = {};
    for (const field of fields) object[field.name] = jsonValueOf(field, values[field.index] ?? null);
    return object;
  };
}
