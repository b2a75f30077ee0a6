import { duration } from '@feedwright/contracts';
import { readEgressSettings, type EgressSettings } from '@feedwright/egress';
import { readVariables } from '@feedwright/runtime';
import { z } from 'zod';
import type { RetentionPeriods } from './retention/retention';

export interface RelaySettings {
  egress: EgressSettings;
  eventStoreUrl?: string;
  /** Only those that are set. */
  retain: Partial<RetentionPeriods>;
}

const Variables = z.object({
  EVENTSTORE_URL: z
    .string()
    .regex(/^esdb(\+discover)?:\/\/\S+$/, 'expected a connection string, such as esdb://localhost:2113')
    .optional(),
  RETAIN_FILES: duration.optional(),
  RETAIN_PLANS: duration.optional(),
  RETAIN_WAITING: duration.optional(),
  RETAIN_EVENTS: duration.optional(),
  RETAIN_KEYS: duration.optional(),
  RETAIN_AUDIT: duration.optional(),
});

export function readRelaySettings(env: NodeJS.ProcessEnv): RelaySettings {
  const given = readVariables(env, 'FEEDWRIGHT_', Variables);
  return {
    egress: readEgressSettings(env),
    eventStoreUrl: given.EVENTSTORE_URL,
    retain: {
      files: given.RETAIN_FILES,
      plans: given.RETAIN_PLANS,
      waiting: given.RETAIN_WAITING,
      events: given.RETAIN_EVENTS,
      keys: given.RETAIN_KEYS,
      audit: given.RETAIN_AUDIT,
    },
  };
}
