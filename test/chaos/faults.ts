import { readStream } from '@feedwright/journal';
import { isBatchCommit, isCommit, type Sending } from '@feedwright/testing/proxy';
import { until } from '@feedwright/testing/until';
import type { Random } from './random';
import { restoreBackup } from './restore';
import type { Stage } from './stage';
import { persistently } from './workload';

interface Fault {
  /** Of every thousand. */
  share: number;
  /** No other fault begins until it is over. */
  alone?: boolean;
  /** Resolves once it has happened. */
  inject(stage: Stage, random: Random): Promise<unknown>;
}

const from = (service: string, text: string) => (sending: Sending) =>
  sending.client.startsWith(service) && sending.text.includes(text);

/** Most processes are idle at a random moment. At these, one is in the middle of its work. */
const BUSY_MOMENTS = [
  ...['api', 'parser', 'validator', 'differ', 'applier', 'reconciler'].map((service) =>
    from(service, 'INSERT INTO feedwright.journal'),
  ),
  from('applier', 'INSERT INTO feedwright.change_runs'),
  from('relay', 'UPDATE feedwright.destinations'),
  isBatchCommit,
  isCommit,
];

const OUTAGE_MS_MAX = 240_000;
const RECENT_IMPORTS = 'SELECT id FROM feedwright.imports ORDER BY received_at DESC LIMIT 10';

async function cutSome(proxy: Stage['kafkaProxy'], { shuffle, below }: Random) {
  await until(() => proxy.connections().length > 0, 'a connection to cut', OUTAGE_MS_MAX);
  for (const cut of shuffle(proxy.connections()).slice(0, 1 + below(6))) cut();
}

/** A Kafka request has its size, then its kind, which is 0 for Produce. */
const producesItemEvents = ({ text }: Sending) => text.startsWith('\0\0', 4) && text.includes('.catalog.');

/** Kafka's protocol does not say which copy is sending, so both die. */
const killRelaysWhileSending =
  (ending: 'cut' | 'forward') =>
  async ({ fleet, kafkaProxy }: Stage) => {
    const held = await kafkaProxy.hold(producesItemEvents);
    held.cutClient();
    await Promise.all(fleet.members.filter(({ service }) => service === 'relay').map(({ kill }) => kill()));
    held[ending]();
  };

export const FAULTS: Record<string, Fault> = {
  'SIGKILL a service at any moment': {
    share: 45,
    async inject({ fleet }, { pick }) {
      const running = () => fleet.members.filter(({ url }) => url());
      await until(() => running().length > 0, 'a service to kill');
      await pick(running()).kill();
    },
  },
  'SIGKILL a service in the middle of a write': {
    share: 55,
    async inject({ fleet, databaseProxy }, { pick }) {
      const held = await databaseProxy.hold(pick(BUSY_MOMENTS));
      held.cutClient();
      await fleet.members.find(({ name }) => name === held.client)!.kill();
      held.forward();
    },
  },
  'SIGKILL the relays before their events reach Kafka': { share: 10, inject: killRelaysWhileSending('cut') },
  'SIGKILL the relays as their events reach Kafka': { share: 10, inject: killRelaysWhileSending('forward') },
  'SIGKILL and restart PostgreSQL': { share: 6, alone: true, inject: ({ postgres }) => postgres.restart() },
  'SIGKILL and restart Kafka': { share: 3, alone: true, inject: ({ kafka }) => kafka.restart() },
  'cut connections to PostgreSQL': {
    share: 131,
    inject: (stage, random) => cutSome(stage.databaseProxy, random),
  },
  'cut connections to Kafka': { share: 80, inject: (stage, random) => cutSome(stage.kafkaProxy, random) },
  'cut a connection in the middle of a write': {
    share: 100,
    inject: async ({ databaseProxy }, { pick }) => (await databaseProxy.hold(pick(BUSY_MOMENTS))).cut(),
  },
  'lose the answer to a COMMIT': {
    share: 130,
    async inject({ databaseProxy }, { pick }) {
      const held = await databaseProxy.hold(pick([isCommit, isBatchCommit]));
      held.cutClient();
      held.forward();
    },
  },
  'repeat messages': {
    share: 160,
    inject: ({ database, publish }, { pick, shuffle }) =>
      persistently(async () => {
        const { id } = pick(await database.rows<{ id: string }>(RECENT_IMPORTS));
        for (const event of shuffle(await readStream(database, id))) await publish(id, JSON.stringify(event));
      }),
  },
  'write to the table from outside': { share: 200, inject: ({ workload }) => workload.editFromOutside() },
  'write with the triggers disabled': {
    share: 20,
    inject: ({ workload }) =>
      workload.editUnseen(({ table, field, value, where }) => [
        `ALTER TABLE ${table} DISABLE TRIGGER USER`,
        `UPDATE ${table} SET ${field} = ${value} WHERE ${where}`,
        `ALTER TABLE ${table} ENABLE TRIGGER USER`,
      ]),
  },
  "change a column's type, and a value with it": {
    share: 20,
    inject: ({ workload }, { pick }) =>
      workload.editUnseen(({ table, field, value, where }) => [
        `ALTER TABLE ${table} ALTER ${field} TYPE ${pick(['text', 'varchar'])}
         USING CASE WHEN ${where} THEN ${value} ELSE ${field} END`,
      ]),
  },
  'rewrite the table': {
    share: 15,
    inject: ({ database, workload }) => persistently(() => database.run(`VACUUM FULL ${workload.table}`)),
  },
  'rename a column, write to it, and rename it back': {
    share: 10,
    alone: true,
    inject: ({ workload }) => workload.editRenamedColumn(),
  },
  'restore a backup': { share: 5, alone: true, inject: restoreBackup },
};

/** Each kind once, then more by their shares, in a seeded order. */
export function scheduleOf(count: number, { shuffle, pick }: Random): [string, Fault][] {
  const kinds = Object.entries(FAULTS);
  const urn = kinds.flatMap((kind) => Array.from({ length: kind[1].share }, () => kind));
  return shuffle(Array.from({ length: count }, (_, index) => kinds[index] ?? pick(urn)));
}
