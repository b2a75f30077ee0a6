import { randomUUID } from 'node:crypto';
import { jsonValueOf, loadCatalog, readItems, type Catalog } from '@feedwright/catalog';
import type { JsonValue, Value } from '@feedwright/contracts';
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
  const keyOf = pickFields(catalog, catalog.definition.key);
  const publishedOf = pickFields(catalog, catalog.definition.publish);
  const [id, source, time] = [randomUUID(), sourceOf(of), new Date().toISOString()];
  let items = 0;

  for await (const batch of readItems(tx, catalog, { all: true })) {
    const wanted = suppliers ? batch.filter(({ supplier }) => suppliers.includes(supplier)) : batch;
    yield wanted.map(({ supplier, version, active, values }) => {
      const data = {
        tenant,
        catalog: name,
        supplier,
        key: keyOf(values),
        version,
        active,
        values: publishedOf(values),
      };
      const type = 'feedwright.snapshot.item.v1';
      return serialise(source, { id: `${id}-${items++}`, type, time, key: itemKeyOf(data), data }, undefined);
    });
  }
  const type = 'feedwright.snapshot.finished.v1';
  const data = { tenant, catalog: name, items };
  yield [serialise(source, { id, type, time, key: 'snapshot', data }, await currentCursor(tx))];
}

function pickFields(
  { definition }: Catalog,
  names: string[],
): (values: Value[]) => Record<string, JsonValue> {
  const fields = Object.entries(definition.fields).map(([name, field], index) => ({ name, field, index }));
  const picked = names.flatMap((wanted) => fields.filter(({ name }) => name === wanted));
  return (values) => {
    const record: Record<string, JsonValue> = {};
    for (const { name, field, index } of picked) record[name] = jsonValueOf(field, values[index] ?? null);
    return record;
  };
}
