import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import type { ISocketFactory, Kafka, RetryOptions, SASLOptions } from 'kafkajs';
import type { Logger } from 'pino';
import { loadKafkaJs } from './kafkajs';
import type { KafkaSettings } from './settings';

export interface Client {
  kafka: Kafka;
  /** Fails every request under way. kafkajs cannot cancel one, and leaks sockets when it reconnects. */
  cutConnections(): void;
  /** The last error code that a broker answered with, in words. */
  lastRefusal(): string | undefined;
}

export class KafkaUnavailable extends Error {
  constructor({ brokers }: KafkaSettings, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`Cannot use Kafka at ${brokers.join(', ')}: ${reason}`, { cause });
  }
}

/** Enough for a leader to move. Longer outages are the callers' to wait out, with their own back-off. */
export const RETRY: RetryOptions = {
  retries: 5,
  initialRetryTime: 25,
  maxRetryTime: 1_000,
  multiplier: 2,
  factor: 0.2,
};

const CONNECT_MS_MAX = 10_000;
const SILENCE_MS_MAX = 45_000;

export function createClient(settings: KafkaSettings, log: Logger): Client {
  const { Kafka, logLevel } = loadKafkaJs();
  const sockets = new Set<Socket>();
  let lastRefusal: string | undefined;

  const socketFactory: ISocketFactory = ({ host, port, ssl, onConnect }) => {
    const socket = settings.tls
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
      : connect({ host, port }, onConnect);
    sockets.add(socket);
    // Otherwise a small request waits up to 40 ms for the last one's acknowledgement.
    socket.setNoDelay();
    socket.setTimeout(SILENCE_MS_MAX, () => socket.destroy(new Error('The connection fell silent.')));
    return socket.once('close', () => sockets.delete(socket));
  };

  return {
    kafka: new Kafka({
      clientId: settings.topicPrefix,
      brokers: settings.brokers,
      ssl: settings.tls,
      // Its type is a union over the mechanisms, each with these same fields.
      sasl: settings.sasl as SASLOptions | undefined,
      socketFactory,
      connectionTimeout: CONNECT_MS_MAX,
      // That check wakes ten times a second for each connection; the socket's own timeout stands in.
      enforceRequestTimeout: false,
      retry: RETRY,
      // kafkajs calls routine events errors, such as a rebalance. Real failures are thrown.
      logLevel: log.isLevelEnabled('debug') ? logLevel.WARN : logLevel.ERROR,
      logCreator:
        () =>
        ({ log: { message, error } }) => {
          if (message.startsWith('Response ')) lastRefusal = error;
          log.debug({ kafka: error }, message);
        },
    }),
    lastRefusal: () => lastRefusal,
    cutConnections: () => sockets.forEach((socket) => socket.destroy(new Error('Closing.'))),
  };
}
