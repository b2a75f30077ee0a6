import type { HistoryEntry } from '@feedwright/contracts';
import type { TopicMessage } from '@feedwright/testing/kafka';
import { Replica } from '@feedwright/testing/replica';
import { until } from '@feedwright/testing/until';
import { KIT_CATALOGS, type KitCatalog } from './kits';
import { FIELDS, nameOf, type Field, type ModelItem } from './model';
import type { Workload } from './workload';

type Row = Record<Field, string | null> & { active: boolean };
type Rows = Map<string, Row>;

const DELIVERY_MS_MAX = 120_000;
const UNDELIVERED = `
  SELECT FROM feedwright.outside_writes UNION ALL
  SELECT FROM feedwright.outbox WHERE position IS NULL`;

const rowOf = (active: boolean, valueOf: (field: Field) => unknown) =>
  ({
    active,
    ...Object.fromEntries(FIELDS.map((field) => [field, valueOf(field)?.toString() ?? null])),
  }) as Row;

const differ = (what: string, expected: unknown, found: unknown) =>
  JSON.stringify(expected) === JSON.stringify(found)
    ? []
    : [`${what}: expected ${JSON.stringify(expected)}, found ${JSON.stringify(found)}`];

export const compareRows = (what: string, expected: Rows, found: Rows) =>
  [...new Set([...expected.keys(), ...found.keys()])].flatMap((name) =>
    differ(`${what}, ${name}`, expected.get(name), found.get(name)),
  );

export async function readTable({ database, table }: Workload): Promise<Rows> {
  const rows = await database.rows<Row & { supplier: string; sku: string }>(
    `SELECT *, _supplier AS supplier, _active AS active FROM ${table}`,
  );
  return new Map(rows.map((row) => [nameOf(row), rowOf(row.active, (field) => row[field])]));
}

/** What a subscriber ends with that follows the docs. */
export function replicaOf(messages: TopicMessage[]) {
  const { items, repeats } = new Replica(messages.map(({ value }) => JSON.parse(value)));
  const rows: Rows = new Map(
    [...items].map(([name, { active, values }]) => [name, rowOf(active, (field) => values[field])]),
  );
  return { rows, repeats };
}

const ERAS = 'SELECT base::float8, follows::float8 FROM feedwright.eras ORDER BY base DESC';

/** Each item's own count of changes, as the topic first gave them, leaving out what a restore has undone. */
async function publishedVersions({ database }: Workload, messages: TopicMessage[]) {
  const eras = await database.rows<{ base: number; follows: number }>(ERAS);
  const versions = new Map<string, number[]>();
  const dataById = new Map<string, string>();
  const reusedIds: string[] = [];
  for (const { id, type, cursor, data } of messages.map(({ value }) => JSON.parse(value))) {
    if (!type.startsWith('feedwright.item.')) continue;
    if ((dataById.get(id) ?? JSON.stringify(data)) !== JSON.stringify(data)) reusedIds.push(id);
    dataById.set(id, JSON.stringify(data));

    const [position, offset] = cursor.split('-').map(Number);
    const entry = offset === 0 ? position - 1 : position;
    if (eras.some(({ base, follows }) => follows < entry && entry <= base)) continue;
    const version = data.version - eras.find(({ base }) => base < entry)!.base;
    const name = nameOf({ supplier: data.supplier, sku: data.key.sku });
    const seen = versions.get(name) ?? [];
    if (version > (seen.at(-1) ?? 0)) versions.set(name, [...seen, version]);
  }
  return { versions, reusedIds };
}

export const untilDelivered = ({ api, database }: Workload) =>
  until(
    async () =>
      !(await database.first(UNDELIVERED)) &&
      (await api().call('GET /v1/subscribers', {})).items.every(
        ({ lag, snapshotPending }) => lag === 0 && !snapshotPending,
      ),
    'the relay to catch up',
    DELIVERY_MS_MAX,
  );

async function historyOf({ api }: Workload, { supplier, sku }: ModelItem) {
  const entries: HistoryEntry[] = [];
  const input = { catalog: 'products', supplier, key: [sku] };
  for await (const { items } of api().pages('GET /v1/catalogs/{catalog}/history', input))
    entries.push(...items);
  return entries.reverse().filter(({ kind }) => kind !== 'unchanged');
}

/** A later file hides a lost write in the table, so each item's whole past is held against the model. */
function checkHistory(item: ModelItem, history: HistoryEntry[], published: number[] | undefined) {
  const name = nameOf(item);
  const writesOf = (field: Field) =>
    history.flatMap(({ fields }) =>
      fields.filter((write) => write.field === field && write.effect === 'written'),
    );
  const versions = history.map((_, index) => index + 1);
  return [
    ...differ(
      `versions in history, ${name}`,
      versions,
      history.map(({ version }) => version),
    ),
    ...differ(`versions on Kafka, ${name}`, versions, published),
    ...differ(
      `life, ${name}`,
      item.life,
      history.map(({ kind }) => kind).filter((kind) => kind !== 'changed'),
    ),
    ...FIELDS.flatMap((field) => {
      const writes = writesOf(field);
      const values = writes.map((write) => write.new);
      return [
        ...differ(
          `old values of ${field}, ${name}`,
          [null, ...values].slice(0, -1),
          writes.map(({ old }) => old),
        ),
        // Whether a file's title showed before a person's edit replaced it depends on which came first.
        ...(field === 'title' && item.titleIsOverridden
          ? []
          : differ(`history of ${field}, ${name}`, item.past[field], values)),
      ];
    }),
  ];
}

type ReadMessages = (catalog: string) => Promise<TopicMessage[]>;

async function checkKits({ kits, database, halfFamiliesSeen }: Workload, readMessages: ReadMessages) {
  const violations = differ('half families seen', [], [...halfFamiliesSeen]);
  for (const catalog of Object.keys(KIT_CATALOGS) as KitCatalog[]) {
    const stored = (await kits.stored(database, catalog)).sort();
    const { items } = new Replica((await readMessages(catalog)).map(({ value }) => JSON.parse(value)));
    const replica = [...items].flatMap(([name, { active, values }]) =>
      active ? `${name} ${values.edition}` : [],
    );
    violations.push(
      ...differ(`${catalog} against the last files`, kits.expected(catalog).sort(), stored),
      ...differ(`replica against ${catalog}`, stored, replica.sort()),
    );
  }
  return violations;
}

/** Every way in which the journal, the table, the history and the topic break a promise. */
export async function check(workload: Workload, readMessages: ReadMessages) {
  const { model, database, tenant, tally } = workload;
  await untilDelivered(workload);
  const table = await readTable(workload);
  const messages = await readMessages('products');
  const replica = replicaOf(messages);
  const { versions, reusedIds } = await publishedVersions(workload, messages);
  const modelled: Rows = new Map(
    [...model.items].map(([name, { active, past }]) => [name, rowOf(active, (field) => past[field].at(-1))]),
  );
  const statuses = await database.tuples(
    'SELECT status, count(*)::int FROM feedwright.imports WHERE tenant = $1 GROUP BY 1',
    [tenant],
  );
  const violations = [
    ...differ('imports', [['reconciled', tally.imports]], statuses),
    ...differ('ids of two different events', [], reusedIds),
    ...compareRows('table against model', modelled, table),
    ...compareRows('replica against table', table, replica.rows),
    ...(await checkKits(workload, readMessages)),
  ];
  let changes = 0;
  for (const [name, item] of model.items) {
    const history = await historyOf(workload, item);
    changes += history.length;
    violations.push(...checkHistory(item, history, versions.get(name)));
  }
  return { violations, items: table.size, changes, repeatedEvents: replica.repeats };
}
