import { jsonString, type Field, type ItemEventData, type Value } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readAhead } from '@feedwright/runtime';
import { jsonValueOf } from '../items/item-model';
import { isPublished, type Change, type PublishedKind } from './change';
import { decodeChunk, readChunks } from './changesets';
import { RUNS, type Run } from './runs';

/** What one outbox entry of kind `changes` stands for. */
export type PublishedRun = Run & Pick<ItemEventData, 'tenant' | 'catalog' | 'supplier'>;

export interface PublishedChange {
  /** Its place in the run. Offsets rise, with gaps. */
  offset: number;
  change: Change & { kind: PublishedKind };
}

const RUN_WITH_NAMES = `
  SELECT run.*, catalogs.tenant, catalogs.name AS catalog, scopes.supplier
  FROM (${RUNS} WHERE r.id = $1) AS run
  JOIN feedwright.scopes ON scopes.id = run."scopeId"
  JOIN feedwright.catalogs ON catalogs.id = scopes.catalog_id`;

export const loadPublishedRun = (db: Queryable, runId: string): Promise<PublishedRun> =>
  db.one(RUN_WITH_NAMES, [runId]);

/** The changes of a run that are events, from `fromOffset` on. */
export async function* readPublishedChanges(
  db: Queryable,
  run: Run,
  fromOffset: number,
): AsyncIterable<PublishedChange[]> {
  const range = { firstSeq: run.firstSeq + fromOffset, endSeq: run.endSeq };
  for await (const chunks of readAhead(readChunks(db, run, range))) {
    for (const chunk of chunks) {
      const published: PublishedChange[] = [];
      decodeChunk(chunk, run.layout).forEach((change, index) => {
        if (isPublished(change)) published.push({ offset: chunk.firstSeq + index - run.firstSeq, change });
      });
      yield published;
    }
  }
}

/** The same text as `JSON.stringify(jsonValueOf(field, value))`, which costs more. */
export function jsonTextOf(field: Pick<Field, 'type'>, value: Value): string {
  const json = jsonValueOf(field, value);
  if (Array.isArray(json)) return JSON.stringify(json);
  return typeof json === 'string' ? jsonString(json) : `${json}`;
}

/** Gives the function that writes the values of these fields, in this order, as the inside of a JSON object. */
export function membersWriter(
  types: Record<string, Field['type']>,
  names: readonly string[],
): (values: readonly Value[]) => string {
  const fields = names.map((name, index) => ({
    label: `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`,
    index,
    type: types[name] ?? 'text',
  }));
  return (values) => {
    let text = '';
    for (const field of fields) text += field.label + jsonTextOf(field, values[field.index] ?? null);
    return text;
  };
}
