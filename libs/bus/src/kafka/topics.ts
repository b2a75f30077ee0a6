import { setTimeout } from 'node:timers/promises';
import type { Admin } from 'kafkajs';
import { topicNotCreated, unreadableTopic } from './causes';
import { loadKafkaJs } from './kafkajs';
import type { KafkaSettings } from './settings';

const CLUSTER_DEFAULT = -1;
const LEADERS_MS_MAX = 30_000;
const POLL_MS = 10;
const COMPRESSION = 'compression.type';
const UNREADABLE_CODECS = ['lz4', 'snappy', 'zstd'];

export const pipelineTopicOf = ({ topicPrefix }: KafkaSettings): string => `${topicPrefix}.pipeline`;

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
  const wanted = {
    topic,
    numPartitions: settings.partitions,
    replicationFactor: settings.replicationFactor ?? CLUSTER_DEFAULT,
    // Feedwright only writes to the other topics, so the cluster may compress those as it likes.
    configEntries: topic === pipelineTopicOf(settings) ? [{ name: COMPRESSION, value: 'producer' }] : [],
  };
  // Its own wait can throw on a KRaft cluster, which answers before every broker knows the topic.
  await admin.createTopics({ topics: [wanted], waitForLeaders: false }).catch((error: unknown) => {
    throw topicNotCreated(topic, error);
  });
}

/** An account that may not see the topic's settings learns of this only when a consumer fails. */
export async function refuseUnreadable(admin: Admin, topic: string): Promise<void> {
  const resources = [
    { type: loadKafkaJs().ConfigResourceTypes.TOPIC, name: topic, configNames: [COMPRESSION] },
  ];
  const described = await admin.describeConfigs({ resources, includeSynonyms: false }).catch(() => undefined);
  const codec = described?.resources[0]?.configEntries[0]?.configValue ?? '';
  if (UNREADABLE_CODECS.includes(codec)) throw unreadableTopic(topic, codec);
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
