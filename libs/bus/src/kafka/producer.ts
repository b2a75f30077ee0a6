import type { Logger } from 'pino';
import { createClient, RETRY } from './client';
import { createPartitioner } from './kafkajs';
import { bytesOf, type KafkaMessage } from './produce-request';
import type { KafkaSettings } from './settings';
import { ensureTopic } from './topics';

export interface KafkaProducer {
  /** Creates the topic unless it exists. */
  prepare(topic: string): Promise<void>;
  /**
   * Resolves when all in-sync replicas have every message. Messages with one key arrive in the order of
   * the calls, and may be repeated. After a rejection, any of them may have arrived.
   */
  send(topic: string, messages: readonly KafkaMessage[]): Promise<void>;
  close(): Promise<void>;
}

/** Under the 1 MiB that a broker takes by default. */
const REQUEST_BYTES_MAX = 900_000;
const ALL_IN_SYNC_REPLICAS = -1;

/** Connects on first use, so a broker that is down fails a send and not the start. */
export async function openKafkaProducer(settings: KafkaSettings, log: Logger): Promise<KafkaProducer> {
  const { kafka, cutConnections } = createClient(settings, log);
  const admin = kafka.admin({ retry: RETRY });
  const producer = kafka.producer({
    // After a refused batch, its idempotent mode reuses sequence numbers, and the broker drops new messages.
    idempotent: false,
    allowAutoTopicCreation: false,
    createPartitioner,
    retry: RETRY,
  });
  const prepared = new Set<string>();
  const lastSends = new Map<string, Promise<unknown>>();
  let closed = false;

  async function prepare(topic: string): Promise<void> {
    if (closed) throw new Error('The Kafka producer is closed.');
    if (prepared.has(topic)) return;
    await Promise.all([admin.connect(), producer.connect()]);
    await ensureTopic(admin, topic, settings);
    prepared.add(topic);
  }

  async function sendNow(topic: string, messages: readonly KafkaMessage[]): Promise<void> {
    try {
      for (const chunk of chunksOf(messages)) {
        await prepare(topic);
        await producer.send({ topic, messages: chunk, acks: ALL_IN_SYNC_REPLICAS });
      }
    } catch (error) {
      // The topic may have been deleted.
      prepared.delete(topic);
      throw error;
    }
  }

  return {
    prepare,
    send(topic, messages) {
      // One request at a time for each topic, or a retry could overtake a later message.
      const sent = Promise.allSettled([lastSends.get(topic)]).then(() => sendNow(topic, messages));
      lastSends.set(topic, sent);
      return sent;
    },
    async close() {
      await Promise.allSettled(lastSends.values());
      closed = true;
      await Promise.all([admin.disconnect(), producer.disconnect()]);
      cutConnections();
    },
  };
}

function* chunksOf(messages: readonly KafkaMessage[]): Generator<KafkaMessage[]> {
  let chunk: KafkaMessage[] = [];
  let chunkBytes = 0;
  for (const message of messages) {
    const bytes = bytesOf(message);
    if (chunk.length > 0 && chunkBytes + bytes > REQUEST_BYTES_MAX) {
      yield chunk;
      [chunk, chunkBytes] = [[], 0];
    }
    chunk.push(message);
    chunkBytes += bytes;
  }
  if (chunk.length > 0) yield chunk;
}
