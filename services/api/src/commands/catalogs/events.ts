import type { Caller } from '@feedwright/access';
import { loadCatalog } from '@feedwright/catalog';
import { readEvents, type ResumableEvent } from '@feedwright/subscriptions';
import { command } from '../command';
import { alertFor } from '../source-failure';

export const readCatalogEvents = command('GET /v1/catalogs/{catalog}/events', async (context, input) => {
  const { database, caller, signal } = context;
  const { after, follow, type: events } = input;
  const catalog = await loadCatalog(database, caller.tenant, input.catalog);
  const batches = await readEvents(database, catalog, { after, follow, events, signal });
  return { name: `${catalog.name}-events`, format: 'jsonl', body: linesOf(batches, caller), endless: follow };
});

async function* linesOf(batches: AsyncIterable<ResumableEvent[]>, caller: Caller): AsyncIterable<string> {
  for await (const batch of batches) yield batch.map((event) => `${eventFor(caller, event)}\n`).join('');
}

/** Nearly all events are about items, and pass without being parsed. */
function eventFor(caller: Caller, { type, json }: ResumableEvent): string {
  if (type !== 'feedwright.alert.raised.v1') return json;
  const event = JSON.parse(json);
  return JSON.stringify({ ...event, data: alertFor(caller, event.data) });
}
