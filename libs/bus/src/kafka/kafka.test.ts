import { execFileSync, spawn } from 'node:child_process';
import { createHook } from 'node:async_hooks';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { kafkaEnv, readTopic, testKafkaSettings } from '@feedwright/testing/kafka';
import { testLog } from '@feedwright/testing/postgres';
import { findProgram } from '@feedwright/testing/programs';
import { until } from '@feedwright/testing/until';
import {
  openKafkaBus,
  openKafkaProducer,
  readKafkaSettings,
  type Bus,
  type KafkaMessage,
  type KafkaSettings,
} from '..';
import { loadKafkaJs } from './kafkajs';
import { HANDLERS_MAX } from './member';

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

let settings: KafkaSettings;
beforeEach(() => void (settings = testKafkaSettings()));

describe('the producer', () => {
  async function send(...batches: KafkaMessage[][]) {
    const producer = await openKafkaProducer(settings, testLog);
    const results = await Promise.allSettled(
      batches.map((batch) => producer.send(settings.topicPrefix, batch)),
    );
    await producer.close();
    return { outcomes: results.map(({ status }) => status), read: await readTopic(settings.topicPrefix) };
  }

  test('sends of several megabytes, made at once, arrive whole and in order for each key', async () => {
    const messages = Array.from({ length: 6_000 }, (_, index) => ({
      key: ['a', 'bb', 'ключ', '😀 three'][index % 4]!,
      value: `${index}${'é'.repeat(index % 900)}`,
      headers: { ce_id: String(index), empty: '', latin: 'ÿ', long: 'x'.repeat(index % 200) },
    }));
    const { read } = await send(messages.slice(0, 5_000), [], messages.slice(5_000));
    const byKey = (a: KafkaMessage, b: KafkaMessage) => a.key.localeCompare(b.key);
    expect(read.map(({ partition, ...message }) => message).sort(byKey)).toEqual(messages.sort(byKey));
  });

  test("an embedding program's own producer keeps kafkajs's partitioner and encoder", async () => {
    await send([{ key: 'a', value: 'ours' }]);
    const { Kafka, logLevel, Partitioners } = loadKafkaJs();
    const producer = new Kafka({ brokers: settings.brokers, logLevel: logLevel.NOTHING }).producer({
      createPartitioner: Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    await producer
      .send({ topic: settings.topicPrefix, messages: [{ value: 'theirs', partition: 1 }] })
      .finally(producer.disconnect);
    expect(await readTopic(settings.topicPrefix)).toContainEqual({
      partition: 1,
      key: null,
      value: 'theirs',
      headers: {},
    });
  });

  test("keys go to the partitions that Java's client would choose", async () => {
    const keys = Array.from({ length: 60 }, (_, index) => `${'kß€'.repeat(index % 5)}${index * 37}`);
    await send(keys.map((key) => ({ key, value: 'ours' })));
    const args = [
      '-b',
      settings.brokers.join(),
      '-t',
      settings.topicPrefix,
      '-P',
      '-K:',
      '-X',
      'partitioner=murmur2',
    ];
    execFileSync(findProgram('kcat'), args, { input: keys.map((key) => `${key}:theirs\n`).join('') });
    const read = await readTopic(settings.topicPrefix);
    const places = (value: string) =>
      Object.fromEntries(read.filter((one) => one.value === value).map((one) => [one.key, one.partition]));
    expect(Object.keys(places('ours'))).toHaveLength(keys.length);
    expect(places('ours')).toEqual(places('theirs'));
  });

  test('the send after a refused one is not lost', async () => {
    const values = ['first', 'x'.repeat(2 ** 21), 'third'];
    const { outcomes, read } = await send(...values.map((value) => [{ key: 'k', value }]));
    expect(outcomes).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(read.map(({ value }) => value)).toEqual(['first', 'third']);
  });
});

describe('a consumer group', () => {
  let bus: Bus;
  let heard: string[];
  beforeEach(async () => {
    bus = await openKafkaBus(settings, testLog);
    heard = [];
  });
  afterEach(() => bus.close());

  const publish = (...values: string[]) => bus.publish(values.map((value) => ({ key: 'import', value })));
  const subscribe = (handle: (value: string) => unknown = () => undefined) =>
    bus.subscribe('parser', async (value) => {
      heard.push(value);
      await handle(value);
    });
  const lagReaches = (messages: number) =>
    until(async () => (await bus.lag())[0]?.messages === messages, `a lag of ${messages}`);

  test('starts at the beginning, and after a stop goes on where it was', async () => {
    await publish('early');
    const first = await subscribe();
    await until(() => heard.length > 0, 'the early message');
    await first.stop();
    await publish('late');
    await subscribe();
    await until(() => heard.includes('late'), 'the late message');
    expect(heard).toEqual(['early', 'late']);
  });

  test('holds its offset at the first unfinished message, and runs a bounded number of handlers', async () => {
    const { open, opened } = gate();
    await subscribe((value) => value === 'slow' && opened);
    await publish('quick', 'slow', 'quick', ...Array(HANDLERS_MAX + 9).fill('slow'));
    await lagReaches(HANDLERS_MAX + 11);
    expect(heard.filter((value) => value === 'slow')).toHaveLength(HANDLERS_MAX);
    open();
    await lagReaches(0);
    expect(heard).toHaveLength(HANDLERS_MAX + 12);
  });

  test('hands on the message of a member that was killed while handling it', async () => {
    const script = `
      import { openKafkaBus, readKafkaSettings } from '@feedwright/bus';
      import { pino } from 'pino';
      const bus = await openKafkaBus(readKafkaSettings(process.env), pino({ level: 'silent' }));
      await bus.subscribe('parser', async () => process.kill(process.pid, 'SIGKILL'));`;
    await publish('fatal');
    const env = { ...process.env, ...kafkaEnv(), FEEDWRIGHT_KAFKA_TOPIC_PREFIX: settings.topicPrefix };
    const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], { env });
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    await subscribe();
    await lagReaches(0);
    expect(heard).toEqual(['fatal']);
  });

  test('sets no stream of timers while idle', async () => {
    await subscribe();
    let timers = 0;
    const hook = createHook({ init: (_id, type) => void (timers += Number(type === 'Timeout')) }).enable();
    for (let turn = 0; turn < 50; turn++) await setTimeout(2);
    hook.disable();
    expect(timers).toBeLessThan(50 + 25);
  });
});

describe('the settings', () => {
  const read = (given: Record<string, string>) =>
    readKafkaSettings(
      Object.fromEntries(
        Object.entries({ BROKERS: 'a:9092', ...given }).map(([name, value]) => [
          `FEEDWRIGHT_KAFKA_${name}`,
          value,
        ]),
      ),
    );

  test('no brokers means no Kafka, and a list may have spaces', () => {
    expect(read({ BROKERS: ' ' })).toBeUndefined();
    expect(read({ BROKERS: 'a:1, b:2,', PARTITIONS: '' })).toEqual({
      brokers: ['a:1', 'b:2'],
      topicPrefix: 'feedwright',
      partitions: 6,
    });
  });

  test('a password turns TLS on unless it is turned off by name', () => {
    const sasl = { SASL_MECHANISM: 'SCRAM-SHA-512', SASL_USERNAME: 'u', SASL_PASSWORD: 'p' };
    expect(read(sasl)?.tls).toEqual({});
    expect(read({ ...sasl, TLS: 'false' })?.tls).toBeUndefined();
  });

  test.each([
    [{ BROKERS: 'PLAINTEXT://a:9092' }, 'FEEDWRIGHT_KAFKA_BROKERS: expected HOST:PORT'],
    [{ PARTITIONS: '0' }, 'FEEDWRIGHT_KAFKA_PARTITIONS'],
    [{ SASL_PASSWORD: 'p' }, 'FEEDWRIGHT_KAFKA_SASL_MECHANISM: needed with FEEDWRIGHT_KAFKA_SASL_PASSWORD'],
    [{ TLS_CA_FILE: '/no/such.pem' }, 'FEEDWRIGHT_KAFKA_TLS_CA_FILE: cannot read /no/such.pem'],
  ])('%j is refused', (given, message) => {
    expect(() => read(given)).toThrow(message);
  });
});
