import { createHash } from 'node:crypto';
import type { Database } from '@feedwright/database';
import {
  openEgress,
  SecretMissing,
  retryAfterMs,
  type Egress,
  type EgressSettings,
} from '@feedwright/egress';
import { parseCursor } from '@feedwright/outbox';
import pLimit from 'p-limit';
import type { Destination } from './destinations';
import { catalogOf, pendingBatches, type EncodedEvent } from './pending-events';
import { postSnapshot } from './post-snapshot';
import { NotSendableHere, RetryLater, type EventTransport } from './transport';

const RETRY_MS_MAX = 300_000;
const ANSWER_MS_MAX = 15_000;
/** Under the 1 MiB that many servers accept by default. */
const BODY_BYTES_MAX = 1_000_000;
/** Each holds a database connection for as long as it takes. */
const SNAPSHOTS_AT_ONCE = 4;

type Sign = (id: string, body: Buffer) => Record<string, string>;

/** POSTs batches of CloudEvents, signed as Standard Webhooks. */
export function webhookTransport(database: Database, settings: EgressSettings): EventTransport {
  const egressOf = openEgress(settings);
  const inSnapshotSlot = pLimit(SNAPSHOTS_AT_ONCE);
  return {
    name: 'webhook',
    retryMsMax: RETRY_MS_MAX,

    async *send(destination, through, signal) {
      const webhook = destination.definition?.webhook;
      if (!webhook) throw new Error(`Destination ${destination.id} has no webhook.`);
      const egress = egressOf({
        tenant: catalogOf(destination).tenant,
        operator: destination.definedByOperator,
      });
      const limits = { eventsMax: webhook.batchSize, bytesMax: BODY_BYTES_MAX };
      let sign: Sign | undefined;
      const postBatch = async (events: EncodedEvent[]): Promise<void> => {
        sign ??= await signerOf(egress, webhook.secret);
        const body = jsonArrayOf(events);
        await post(egress, webhook.url, body, sign(messageIdOf(destination, events), body), signal);
      };
      for await (const { events, cursor } of pendingBatches(database, destination, through, limits)) {
        await postBatch(events);
        yield { cursor: parseCursor(cursor) };
      }
      if (!destination.snapshotWanted) return;
      await inSnapshotSlot(postSnapshot, database, destination, limits, postBatch, signal);
      yield { snapshotWanted: false };
    },
  };
}

const [OPEN, COMMA, CLOSE] = [Buffer.from('['), Buffer.from(','), Buffer.from(']')];

function jsonArrayOf(events: EncodedEvent[]): Buffer {
  const parts: Buffer[] = [];
  for (const { json } of events) parts.push(parts.length === 0 ? OPEN : COMMA, json);
  return Buffer.concat([...parts, CLOSE]);
}

/** The same for a retry, and new for a replay, which a receiver that remembers ids would otherwise drop. */
function messageIdOf({ id, replays }: Destination, events: EncodedEvent[]): string {
  const identity = [id, replays, events[0]?.id, events.at(-1)?.id, events.length].join(' ');
  return `msg_${createHash('sha256').update(identity).digest('hex').slice(0, 32)}`;
}

/** A secret may hold several keys with spaces between, so that they can be rotated. */
async function signerOf(egress: Egress, secretName: string): Promise<Sign> {
  const { Webhook } = await import('standardwebhooks');
  try {
    const keys = egress
      .secret(secretName)
      .trim()
      .split(/\s+/)
      .map((key) => new Webhook(key));
    return (id, body) => {
      const now = new Date();
      return {
        'webhook-id': id,
        'webhook-timestamp': String(Math.floor(now.getTime() / 1_000)),
        'webhook-signature': keys.map((key) => key.sign(id, now, body)).join(' '),
      };
    };
  } catch (error) {
    // The library's own message may quote a part of the secret.
    const malformed = `The secret ${secretName} must be "whsec_" followed by a key in base64.`;
    throw new NotSendableHere(error instanceof SecretMissing ? error.message : malformed);
  }
}

async function post(
  egress: Egress,
  url: string,
  body: Buffer,
  signature: Record<string, string>,
  stop: AbortSignal,
): Promise<void> {
  const timeout = new AbortController();
  const timer = setTimeout(
    () => timeout.abort(new Error(`The webhook did not answer within ${ANSWER_MS_MAX / 1_000} s.`)),
    ANSWER_MS_MAX,
  );
  try {
    const headers = { 'content-type': 'application/cloudevents-batch+json', ...signature };
    const signal = AbortSignal.any([stop, timeout.signal]);
    const response = await egress.request(url, { method: 'POST', headers, body, signal });
    await response.body.cancel();
    if (!response.ok)
      throw new RetryLater(`The webhook answered ${response.status}.`, retryAfterMs(response));
  } finally {
    clearTimeout(timer);
  }
}
