import {
  eventKindOf,
  loadPublishedRun,
  readPublishedChanges,
  restates,
  writtenFields,
  type PublishedChange,
  type PublishedRun,
} from '@feedwright/catalog';
import {
  EVENT_FAMILIES,
  finishedStatus,
  type EventFamily,
  type SubscriberDefinition,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import {
  cursorAfterEntry,
  formatCursor,
  readEntries,
  type Cursor,
  type EntryKind,
  type NumberedEntry,
} from '@feedwright/outbox';
import {
  serialise,
  serialiser,
  sourceOf,
  type CatalogName,
  type EventContent,
  type ResumableEvent,
  type Serialiser,
} from './cloud-event';
import { changeDetailsWriter, itemJson } from './item-json';

export type EventFilter = Pick<SubscriberDefinition, 'events' | 'suppliers' | 'fields'>;

const KIND_OF: Record<EventFamily, EntryKind> = { item: 'changes', import: 'import', alert: 'alert' };

export const kindsOf = ({ events }: EventFilter): EntryKind[] =>
  (events ?? EVENT_FAMILIES).map((family) => KIND_OF[family]);

/** These come after an import has finished, and do not finish it again. */
const AFTERWARDS = ['ImportMended', 'ImportDismissed'];

/** SQL that is true for an outbox row that subscribers hear of: most of an import's events stay inside. */
export const IS_PUBLISHED = `(kind <> 'import' OR payload->>'status' IN ('${finishedStatus.options.join("', '")}')
  AND payload #>> '{recorded,event,type}' NOT IN ('${AFTERWARDS.join("', '")}'))`;

export interface EventRange {
  of: CatalogName;
  after: Cursor;
  through: number;
  filter: EventFilter;
  /** Called once each page of entries is read, with the position from which it was read. */
  checkPage?: (from: number) => Promise<void>;
}

/** A catalog's events in order, in batches that are never empty. */
export async function* eventsAfter(db: Queryable, range: EventRange): AsyncIterable<ResumableEvent[]> {
  const { of, after, through, filter, checkPage } = range;
  let from = after.position;
  for await (const entries of readEntries(db, { kinds: kindsOf(filter), from, through, of })) {
    await checkPage?.(from);
    for (const entry of entries) {
      from = entry.position + 1;
      if (filter.suppliers && !filter.suppliers.includes(entry.payload.supplier)) continue;
      if (entry.kind === 'changes') {
        yield* itemEvents(db, entry, entry.position === after.position ? after.offset : 0, filter);
        continue;
      }
      const content = entry.kind === 'alert' ? alertEvent(entry) : finishedEvent(entry);
      if (content) yield [serialise(sourceOf(of), content, formatCursor(cursorAfterEntry(entry.position)))];
    }
  }
  await checkPage?.(from);
}

async function* itemEvents(
  db: Queryable,
  entry: NumberedEntry<'changes'>,
  fromOffset: number,
  { fields }: EventFilter,
): AsyncIterable<ResumableEvent[]> {
  const { position, payload } = entry;
  const run = await loadPublishedRun(db, payload.runId);
  const eventOf = itemEventWriter(run, entry);
  const isWanted = ({ change }: PublishedChange): boolean =>
    eventKindOf(change) !== 'changed' ||
    restates(change) ||
    writtenFields(change).some(({ field }) => fields?.includes(field));

  // One event is held back until the next is known, so that the last can point past its entry.
  // That cursor stays valid when retention deletes the entry.
  let held: PublishedChange | undefined;
  for await (const changes of readPublishedChanges(db, run, fromOffset)) {
    const events: ResumableEvent[] = [];
    for (const next of fields ? changes.filter(isWanted) : changes) {
      if (held) events.push(eventOf(held, { position, offset: held.offset + 1 }));
      held = next;
    }
    if (events.length > 0) yield events;
  }
  if (held) yield [eventOf(held, cursorAfterEntry(position))];
}

function itemEventWriter(
  run: PublishedRun,
  { base, payload: { runId } }: NumberedEntry<'changes'>,
): (published: PublishedChange, cursor: Cursor) => ResumableEvent {
  const [source, committedAt] = [sourceOf(run), run.at.toISOString()];
  const [item, detailsOf] = [itemJson(run.layout, run), changeDetailsWriter(run)];
  // A restored database gives its runs' ids out again.
  const idStart = base === 0 ? runId : `${base}-${runId}`;
  let last: { kind: string; time: string; write: Serialiser } | undefined;
  return ({ offset, change }, cursor) => {
    const { key, version, published, by } = change;
    const kind = eventKindOf(change);
    const time = by?.at ?? committedAt;
    if (last?.kind !== kind || last.time !== time)
      last = { kind, time, write: serialiser(source, `feedwright.item.${kind}.v1`, time) };
    const data = item.dataOf(key, base + version, detailsOf(change), published);
    return last.write(`${idStart}-${offset}`, item.keyOf(key), data, formatCursor(cursor));
  };
}

function finishedEvent({ tenant, catalog, payload }: NumberedEntry<'import'>): EventContent | undefined {
  const { recorded, supplier, feed, counts, parts } = payload;
  if (AFTERWARDS.includes(recorded.event.type)) return undefined;
  const status = finishedStatus.options.find((finished) => finished === payload.status);
  const { id, importId, at: time } = recorded;
  const data = status && { tenant, catalog, supplier, feed, importId, status, counts, parts };
  return data && { id, type: 'feedwright.import.finished.v1', time, key: importId, data };
}

function alertEvent({ tenant, catalog, position, at, payload }: NumberedEntry<'alert'>): EventContent {
  const { supplier, feed, alert, importId, message, raised } = payload;
  return {
    id: `alert-${at.getTime()}-${position}`,
    type: raised ? 'feedwright.alert.raised.v1' : 'feedwright.alert.cleared.v1',
    time: at.toISOString(),
    key: feed,
    data: { tenant, catalog, supplier, feed, alert, importId, message },
  };
}
