// Keeps a PostgreSQL table in step with a Feedwright topic. It may be stopped and started at any moment.
//
//   node replica.mjs BROKERS TOPIC DATABASE_URL
import { Kafka, logLevel } from 'kafkajs';
import pg from 'pg';

const [brokers, topic, connectionString] = process.argv.slice(2);
if (!connectionString) {
  console.error('Usage: node replica.mjs BROKERS TOPIC DATABASE_URL');
  process.exit(2);
}

const CREATE = `
  CREATE TABLE IF NOT EXISTS replica (
    supplier text, key jsonb, version bigint NOT NULL, active boolean NOT NULL, fields jsonb NOT NULL,
    PRIMARY KEY (supplier, key));
  CREATE TABLE IF NOT EXISTS replica_floor (min_version bigint PRIMARY KEY)`;

// The version makes a repeated or older event harmless. An equal one passes, so that a snapshot
// can fill in a field that has been published since.
const UPSERT = `
  INSERT INTO replica
  SELECT supplier, key, event.version, coalesce(event.active, replica.active, true), "values"
  FROM jsonb_to_recordset($1) AS event (supplier text, key jsonb, version bigint, active boolean, "values" jsonb)
  LEFT JOIN replica USING (supplier, key)
  WHERE event.version >= ALL (SELECT min_version FROM replica_floor)
  ON CONFLICT (supplier, key) DO UPDATE
  SET version = excluded.version, active = excluded.active, fields = excluded.fields
  WHERE replica.version <= excluded.version`;

// What a snapshot has left below its lowest version was undone by a restore. The floor is kept, because
// another partition may still have such events to deliver.
const RAISE_FLOOR = `
  WITH raised AS (INSERT INTO replica_floor VALUES ($1) ON CONFLICT DO NOTHING)
  DELETE FROM replica WHERE version < $1`;

/** The item as the event leaves it, if the event is about one. A change says nothing about being active. */
function itemOf({ type, data }) {
  switch (type) {
    case 'feedwright.item.added.v1':
    case 'feedwright.item.reactivated.v1':
      return { ...data, active: true };
    case 'feedwright.item.deactivated.v1':
      return { ...data, active: false };
    case 'feedwright.item.changed.v1':
    case 'feedwright.snapshot.item.v1':
      return data;
  }
}

const database = new pg.Pool({ connectionString });
await database.query(CREATE);

const kafka = new Kafka({ brokers: brokers.split(','), logLevel: logLevel.WARN });
const consumer = kafka.consumer({ groupId: `${topic}.replica`, maxWaitTimeInMs: 500 });
await consumer.connect();
await consumer.subscribe({ topic, fromBeginning: true });
await consumer.run({
  // The offset moves once this has returned, so a crash repeats a batch and never skips one.
  async eachBatch({ batch }) {
    const newest = new Map();
    for (const message of batch.messages) {
      const event = JSON.parse(message.value);
      if (event.data.minVersion) await database.query(RAISE_FLOOR, [event.data.minVersion]);
      const item = itemOf(event);
      const earlier = newest.get(String(message.key));
      if (item && !(earlier?.version > item.version))
        newest.set(String(message.key), { ...earlier, ...item });
    }
    await database.query(UPSERT, [JSON.stringify([...newest.values()])]);
  },
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => consumer.disconnect().then(() => database.end()));
}
