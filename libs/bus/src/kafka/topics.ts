import { setTimeout } from 'node:timers/promises';
import type { Admin } from 'kafkajs';
import type { KafkaSettings } from './settings';

const CLUSTER_DEFAULT = -1;
const LEADERS_MS_MAX = 30_000;
const POLL_MS = 10;

/** Creates the topic unless it exists, so that an account which may not create topics can use prepared ones. */
export async function ensureTopic(admin: Admin, topic: string, settings: KafkaSettings): Promise<void> {
  if (!(await admin.listTopics()).includes(topic)) await createTopic(admin, topic, settings);
  // If one new partition has no leader yet, kafkajs sends the whole request again, and the others get repeats.
  const isServed = (): Promise<boolean> =>
    admin.fetchTopicOffsets(topic).then(
      () => true,
      () => false,
    );
  const deadline = Date.now() + LEADERS_MS_MAX;
  while (!((await admin.listTopics()).includes(topic) && (await isServed()))) {
    if (Date.now() > deadline) throw new Error(`Kafka has not made the topic ${topic} available.`);
    await setTimeout(POLL_MS);
  }
}

async function createTopic(admin: Admin, topic: string, settings: KafkaSettings): Promise<void> {
  await admin.createTopics({
    topics: [
      {
        topic,
        numPartitions: settings.partitions,
        replicationFactor: settings.replicationFactor ?? CLUSTER_DEFAULT,
      },
    ],
    // Its own wait can throw on a KRaft cluster, which answers before every broker knows the topic.
    waitForLeaders: false,
  });
}

/** How many of the topic's messages the group has not finished. */
export async function lagOf(admin: Admin, topic: string, groupId: string): Promise<number> {
  const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
  const next = new Map(committed?.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
  const ends = await admin.fetchTopicOffsets(topic);
  return ends.reduce(
    (sum, { partition, low, high }) => sum + Number(high) - Math.max(Number(low), next.get(partition) ?? 0),
    0,
  );
}
