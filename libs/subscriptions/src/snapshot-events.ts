import { randomUUID } from 'node:crypto';
import { ItemModel, lineFormatOf, loadCatalog, readItems, streamSnapshot } from '@feedwright/catalog';
import type { Database, Session } from '@feedwright/database';
import { versionBase } from '@feedwright/outbox';
import { serialise, serialiser, sourceOf, type CatalogName, type SerialisedEvent } from './cloud-event';
import type { EventFilter } from './entry-events';
import { itemJson, type ItemJson } from './item-json';
import { catchUpEvents, currentCursor } from './read-events';

/** Every item, inactive ones too, as of one moment, and then an event that says how many there were. */
export async function* snapshotEvents(
  database: Database,
  of: CatalogName,
  filter: EventFilter,
): AsyncIterable<SerialisedEvent[]> {
  await catchUpEvents(database, await loadCatalog(database, of.tenant, of.catalog));
  yield* streamSnapshot(database, of, (tx) => readSnapshot(tx, of, filter));
}

async function* readSnapshot(
  tx: Session,
  of: CatalogName,
  { suppliers }: EventFilter,
): AsyncIterable<SerialisedEvent[]> {
  const { tenant, catalog: name } = of;
  const catalog = await loadCatalog(tx, tenant, name);
  const model = new ItemModel(catalog.definition, true);
  const layout = lineFormatOf(model);
  const [id, source, time] = [randomUUID(), sourceOf(of), new Date().toISOString()];
  const write = serialiser(source, 'feedwright.snapshot.item.v1', time);
  const base = await versionBase(tx);
  let last: { supplier: string; item: ItemJson } | undefined;
  let items = 0;

  for await (const batch of readItems(tx, catalog, { all: true })) {
    const wanted = suppliers ? batch.filter(({ supplier }) => suppliers.includes(supplier)) : batch;
    yield wanted.map(({ supplier, version, active, values }) => {
      if (last?.supplier !== supplier) last = { supplier, item: itemJson(layout, { ...of, supplier }) };
      const key = model.keyOf(values);
      const published = model.publishedIndexes.map((index) => values[index] ?? null);
      const data = last.item.dataOf(key, base + version, `"active":${active}`, published);
      return write(`${id}-${items++}`, last.item.keyOf(key), data, undefined);
    });
  }
  const type = 'feedwright.snapshot.finished.v1';
  const data = { tenant, catalog: name, items, minVersion: base + 1 };
  yield [serialise(source, { id, type, time, key: 'snapshot', data }, await currentCursor(tx, of))];
}
