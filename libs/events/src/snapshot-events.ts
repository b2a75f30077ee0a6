import { randomUUID } from 'node:crypto';
import { ItemModel, layoutOf, loadCatalog, objectMaker, readItems } from '@feedwright/catalog';
import type { Database, Session } from '@feedwright/database';
import { itemKeyOf, serialise, sourceOf, type CatalogName, type SerialisedEvent } from './cloud-event';
import type { EventFilter } from './entry-events';
import { catchUpEvents, currentCursor } from './read-events';

/** Every item, inactive ones too, as of one moment, and then an event that says how many there were. */
export async function* snapshotEvents(
  database: Database,
  of: CatalogName,
  filter: EventFilter,
): AsyncIterable<SerialisedEvent[]> {
  await catchUpEvents(database, await loadCatalog(database, of.tenant, of.catalog));
  yield* database.stream((tx) => readSnapshot(tx, of, filter));
}

async function* readSnapshot(
  tx: Session,
  of: CatalogName,
  { suppliers }: EventFilter,
): AsyncIterable<SerialisedEvent[]> {
  const { tenant, catalog: name } = of;
  const catalog = await loadCatalog(tx, tenant, name);
  const model = new ItemModel(catalog.definition, true);
  const layout = layoutOf(model);
  const [keyOf, publishedOf] = [objectMaker(layout, layout.key), objectMaker(layout, layout.publish)];
  const [id, source, time] = [randomUUID(), sourceOf(of), new Date().toISOString()];
  let items = 0;

  for await (const batch of readItems(tx, catalog, { all: true })) {
    const wanted = suppliers ? batch.filter(({ supplier }) => suppliers.includes(supplier)) : batch;
    yield wanted.map(({ supplier, version, active, values }) => {
      const data = {
        tenant,
        catalog: name,
        supplier,
        key: keyOf(model.keyOf(values)),
        version,
        active,
        values: publishedOf(model.publishedIndexes.map((index) => values[index] ?? null)),
      };
      const type = 'feedwright.snapshot.item.v1';
      return serialise(source, { id: `${id}-${items++}`, type, time, key: itemKeyOf(data), data }, undefined);
    });
  }
  const type = 'feedwright.snapshot.finished.v1';
  const data = { tenant, catalog: name, items };
  yield [serialise(source, { id, type, time, key: 'snapshot', data }, await currentCursor(tx))];
}
