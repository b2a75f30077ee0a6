import { readFileSync } from 'node:fs';
import { readVariables } from '@feedwright/runtime';
import * as z from 'zod';

export interface KafkaSettings {
  brokers: string[];
  /** PEM text. With no `ca`, the system's authorities are trusted. */
  tls?: { ca?: string; cert?: string; key?: string };
  sasl?: { mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512'; username: string; password: string };
  /** Starts the names of topics and consumer groups, so that installations can share a cluster. */
  topicPrefix: string;
  /** For the topics that Feedwright creates. */
  partitions: number;
  /** The cluster's own default when absent. */
  replicationFactor?: number;
}

const PREFIX = 'FEEDWRIGHT_KAFKA_';
const count = z.coerce.number().int().positive();
const pemFile = z.string().transform((path, context) => {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    context.addIssue(`cannot read ${path}`);
    return z.NEVER;
  }
});

const Variables = z
  .object({
    BROKERS: z
      .string()
      .transform((list) => list.split(/[\s,]+/).filter(Boolean))
      .pipe(z.array(z.string().regex(/^[\w.-]+:\d{1,5}$/, 'expected HOST:PORT, with commas between')).min(1)),
    TLS: z.stringbool().optional(),
    TLS_CA_FILE: pemFile.optional(),
    TLS_CERT_FILE: pemFile.optional(),
    TLS_KEY_FILE: pemFile.optional(),
    SASL_MECHANISM: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512']))
      .optional(),
    SASL_USERNAME: z.string().optional(),
    SASL_PASSWORD: z.string().optional(),
    TOPIC_PREFIX: z
      .string()
      .regex(/^[\w.-]{1,100}$/, 'expected up to 100 letters, digits, dots, dashes and underscores')
      .default('feedwright'),
    PARTITIONS: count.default(6),
    REPLICATION_FACTOR: count.optional(),
  })
  .superRefine((given, context) => {
    const together = (...names: (keyof typeof given)[]): void => {
      const present = names.find((name) => given[name]);
      const absent = names.find((name) => !given[name]);
      if (present && absent)
        context.addIssue({ code: 'custom', path: [absent], message: `needed with ${PREFIX}${present}` });
    };
    together('TLS_CERT_FILE', 'TLS_KEY_FILE');
    together('SASL_MECHANISM', 'SASL_USERNAME', 'SASL_PASSWORD');
  });

/** Undefined when no brokers are named. */
export function readKafkaSettings(env: NodeJS.ProcessEnv): KafkaSettings | undefined {
  if (!env.FEEDWRIGHT_KAFKA_BROKERS?.trim()) return undefined;
  const given = readVariables(env, PREFIX, Variables);
  const { TLS_CA_FILE: ca, TLS_CERT_FILE: cert, TLS_KEY_FILE: key } = given;
  const { SASL_MECHANISM: mechanism, SASL_USERNAME: username = '', SASL_PASSWORD: password = '' } = given;
  // A password travels in the clear only when TLS is turned off by name.
  const useTls = given.TLS ?? Boolean(ca ?? cert ?? mechanism);
  return {
    brokers: given.BROKERS,
    tls: useTls ? { ca, cert, key } : undefined,
    sasl: mechanism && { mechanism, username, password },
    topicPrefix: given.TOPIC_PREFIX,
    partitions: given.PARTITIONS,
    replicationFactor: given.REPLICATION_FACTOR,
  };
}
