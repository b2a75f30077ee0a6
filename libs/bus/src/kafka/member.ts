import type { Consumer, EachBatchPayload } from 'kafkajs';
import type { Logger } from 'pino';
import type { Handlers } from '../handlers';
import { consumerFailure } from './causes';
import { createClient, RETRY, type Client } from './client';
import { Offsets } from './offsets';
import type { KafkaSettings } from './settings';

export const HANDLERS_MAX = 256;

/** An idle member learns of a rebalance from the heartbeat that follows each empty fetch. */
const FETCH_WAIT_MS = 750;
const HEARTBEAT_MS = 250;
/** The least that brokers accept by default. */
const SESSION_MS = 6_000;
/**
 * How long a killed member holds up the next one to join. A live one that misses it joins again, at the
 * cost of repeated messages.
 */
const REBALANCE_MS = 1_500;
const COMMIT_DELAY_MS = 200;

export interface Subscription {
  topic: string;
  groupId: string;
  handlers: Handlers;
}

/** One stay in a consumer group, from joining until leaving or a crash. */
export class Member {
  private readonly client: Client;
  private readonly consumer: Consumer;
  private offsets = new Offsets();
  private commitTimer: NodeJS.Timeout | undefined;
  private accepting = true;

  constructor(
    private readonly subscription: Subscription,
    settings: KafkaSettings,
    private readonly log: Logger,
  ) {
    this.client = createClient(settings, log);
    this.consumer = this.client.kafka.consumer({
      groupId: subscription.groupId,
      allowAutoTopicCreation: false,
      maxWaitTimeInMs: FETCH_WAIT_MS,
      heartbeatInterval: HEARTBEAT_MS,
      sessionTimeout: SESSION_MS,
      rebalanceTimeout: REBALANCE_MS,
      // Its own restart gives up on some errors, so the subscription makes a new member instead.
      retry: { ...RETRY, restartOnFailure: async () => false },
    });
  }

  /** Settles only by failing. `run` resolves even when joining failed, so the events tell what happened. */
  async consume(onJoin: () => void): Promise<never> {
    const { consumer } = this;
    const crash = new Promise<Error>((resolve) =>
      consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error)),
    );
    consumer.on(consumer.events.GROUP_JOIN, () => {
      // Fetching starts again from what the group has committed.
      this.offsets = new Offsets();
      onJoin();
    });
    try {
      await consumer.connect();
      await consumer.subscribe({ topic: this.subscription.topic, fromBeginning: true });
      await consumer.run({ autoCommit: false, eachBatch: (batch) => this.dispatch(batch) });
      throw await crash;
    } catch (error) {
      throw consumerFailure(this.subscription, error, this.client.lastRefusal());
    }
  }

  /** Returns once the handlers have started, so that fetches and heartbeats go on during a long step. */
  private async dispatch({ batch, heartbeat }: EachBatchPayload): Promise<void> {
    const { handlers } = this.subscription;
    for (const { offset, value } of batch.messages) {
      while (this.accepting && handlers.count >= HANDLERS_MAX) {
        await handlers.oneFinishedOrAfter(HEARTBEAT_MS);
        await heartbeat();
      }
      if (!this.accepting) return;
      const finish = this.offsets.begin(batch.partition, Number(offset));
      handlers.start(value?.toString() ?? '', () => {
        finish();
        this.commitSoon();
      });
    }
  }

  private commitSoon(): void {
    if (this.accepting) this.commitTimer ??= setTimeout(() => void this.commit(), COMMIT_DELAY_MS);
  }

  private async commit(): Promise<void> {
    clearTimeout(this.commitTimer);
    this.commitTimer = undefined;
    const { topic, groupId } = this.subscription;
    try {
      await this.offsets.commit((commits) =>
        this.consumer.commitOffsets(
          commits.map(({ partition, offset }) => ({ topic, partition, offset: String(offset) })),
        ),
      );
    } catch (error) {
      this.log.debug({ err: error, groupId }, 'offsets were not committed');
      this.commitSoon();
    }
  }

  /** Takes no more messages, and commits those it has taken once they are finished. */
  async drain(): Promise<void> {
    this.accepting = false;
    await this.subscription.handlers.allFinished();
    await this.commit();
  }

  async leave(): Promise<void> {
    this.accepting = false;
    clearTimeout(this.commitTimer);
    const left = this.consumer.disconnect();
    // It would first wait out the fetch that is under way. It reconnects to say that it leaves.
    this.client.cutConnections();
    await left;
    this.client.cutConnections();
  }
}
