import type { Logger } from 'pino';
import type { Bus, GroupLag } from '../bus';
import { Handlers } from '../handlers';
import { createClient, KafkaUnavailable, RETRY } from './client';
import { openKafkaProducer } from './producer';
import type { KafkaSettings } from './settings';
import { stayInGroup, type Membership } from './subscription';
import { lagOf, pipelineTopicOf, refuseUnreadable } from './topics';

/** One topic, keyed by import, and a consumer group for each service. Fails if no broker can be used now. */
export async function openKafkaBus(settings: KafkaSettings, log: Logger): Promise<Bus> {
  const topic = pipelineTopicOf(settings);
  const groupIdOf = (group: string): string => `${settings.topicPrefix}.${group}`;
  const producer = await openKafkaProducer(settings, log);
  const monitor = createClient(settings, log);
  const admin = monitor.kafka.admin({ retry: RETRY });
  const subscribed = new Map<Membership, string>();

  async function lag(): Promise<GroupLag[]> {
    await admin.connect();
    const lags = [];
    for (const group of new Set(subscribed.values()))
      lags.push({ group, messages: await lagOf(admin, topic, groupIdOf(group)) });
    return lags;
  }

  async function close(): Promise<void> {
    await Promise.all([...subscribed.keys()].map((running) => running.stop()));
    await Promise.all([producer.close(), admin.disconnect()]);
    monitor.cutConnections();
  }

  try {
    await producer.prepare(topic);
    await admin.connect();
    await refuseUnreadable(admin, topic);
  } catch (error) {
    await close();
    throw new KafkaUnavailable(settings, error);
  }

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

    async check() {
      for (const membership of subscribed.keys()) if (membership.failure()) throw membership.failure();
      await lag();
    },

    lag,
    close,
  };
}
