import { loadCatalog } from '@feedwright/catalog';
import { readEvents } from '@feedwright/subscriptions';
import { command } from '../command';

export const readCatalogEvents = command('GET /v1/catalogs/{catalog}/events', async (context, input) => {
  const { database, caller, signal } = context;
  const { after, follow, type: events } = input;
  const catalog = await loadCatalog(database, caller.tenant, input.catalog);
  const batches = await readEvents(database, catalog, { after, follow, events, signal });
  return { name: `${catalog.name}-events`, format: 'jsonl', body: linesOf(batches), endless: follow };
});

async function* linesOf(batches: AsyncIterable<{ json: string }[]>): AsyncIterable<string> {
  for await (const batch of batches) yield batch.map(({ json }) => `${json}\n`).join('');
}
