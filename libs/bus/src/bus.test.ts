import { testKafkaSettings } from '@feedwright/testing/kafka';
import { createDatabase, testLog } from '@feedwright/testing/postgres';
import { until } from '@feedwright/testing/until';
import { openKafkaBus, openPostgresBus, type Bus } from './index';

const TRANSPORTS = {
  async PostgreSQL() {
    const { database, drop } = await createDatabase({ migrated: false });
    return { bus: openPostgresBus(database), drop };
  },
  Kafka: async () => ({ bus: await openKafkaBus(testKafkaSettings(), testLog), drop: async () => undefined }),
};

describe.each(Object.entries(TRANSPORTS))('the bus on %s', (_name, open) => {
  let bus: Bus;
  let drop: () => Promise<void>;
  beforeEach(async () => void ({ bus, drop } = await open()));
  afterEach(() => bus.close().then(drop));

  const publish = (...values: string[]) => bus.publish(values.map((value) => ({ key: 'import', value })));

  async function listen(group: string, handle: (value: string) => unknown = () => undefined) {
    const heard: string[] = [];
    const { stop } = await bus.subscribe(group, async (value) => {
      heard.push(value);
      await handle(value);
    });
    return { heard, stop, hears: (value: string) => until(() => heard.includes(value), value) };
  }

  test('each group hears every message', async () => {
    const groups = await Promise.all([listen('parser'), listen('differ')]);
    await publish();
    await publish('{"a":"é\\n"}', 'last');
    for (const { heard, hears } of groups) {
      await hears('last');
      expect(heard).toEqual(['{"a":"é\\n"}', 'last']);
    }
  });

  test('two copies of a service hear every message between them', async () => {
    const copies = await Promise.all([listen('parser'), listen('parser')]);
    const values = Array.from({ length: 30 }, (_, index) => String(index));
    await bus.publish(values.map((value) => ({ key: value, value })));
    const heard = () => new Set(copies.flatMap((copy) => copy.heard));
    await until(() => heard().size === values.length, 'all messages');
    expect(heard()).toEqual(new Set(values));
  });

  test('a slow handler delays no other message, and stopping waits for it', async () => {
    const order: string[] = [];
    let finish = () => {};
    const slow = new Promise<void>((resolve) => (finish = resolve)).then(() => order.push('handled'));
    const parser = await listen('parser', (value) => value === 'slow' && slow);
    await publish('slow', 'quick');
    await parser.hears('quick');

    const stopped = parser.stop().then(() => order.push('stopped'));
    const other = await listen('differ');
    await publish('after the stop');
    await other.hears('after the stop');
    finish();
    await stopped;
    expect(order).toEqual(['handled', 'stopped']);
    expect(parser.heard).toEqual(['slow', 'quick']);
  });

  test('a handler that throws a TypeError does not end the subscription', async () => {
    const parser = await listen('parser', (value) => value === 'bad' && Promise.reject(new TypeError()));
    await publish('bad');
    await parser.hears('bad');
    await publish('good');
    await parser.hears('good');
    expect(parser.heard).toEqual(['bad', 'good']);
  });
});
