import type { Running } from '@feedwright/runtime';
import type { Logger } from 'pino';
import type { Bus } from '../bus';
import { Handlers } from '../handlers';
import { createClient, KafkaUnavailable, RETRY } from './client';
import { openKafkaProducer } from './producer';
import type { KafkaSettings } from './settings';
import { stayInGroup } from './subscription';
import { lagOf } from './topics';

/** One topic, keyed by import, and a consumer group for each service. Fails if no broker can be used now. */
export async function openKafkaBus(settings: KafkaSettings, log: Logger): Promise<Bus> {
  const topic = `${settings.topicPrefix}.pipeline`;
  const groupIdOf = (group: string): string => `${settings.topicPrefix}.${group}`;
  const producer = await openKafkaProducer(settings, log);
  try {
    await producer.prepare(topic);
  } catch (error) {
    await producer.close();
    throw new KafkaUnavailable(settings, error);
  }
  const monitor = createClient(settings, log);
  const admin = monitor.kafka.admin({ retry: RETRY });
  const subscribed = new Map<Running, string>();

  return {
    publish: (messages) => producer.send(topic, messages),

    async subscribe(group, handle) {
      const subscription = { topic, groupId: groupIdOf(group), handlers: new Handlers(handle) };
      const running = await stayInGroup(subscription, settings, log);
      subscribed.set(running, group);
      return {
        async stop() {
          await running.stop();
          subscribed.delete(running);
        },
      };
    },

    async lag() {
      await admin.connect();
      const lags = [];
      for (const group of new Set(subscribed.values()))
        lags.push({ group, messages: await lagOf(admin, topic, groupIdOf(group)) });
      return lags;
    },

    async close() {
      await Promise.all([...subscribed.keys()].map((running) => running.stop()));
      await Promise.all([producer.close(), admin.disconnect()]);
      monitor.cutConnections();
    },
  };
}
