import { readEgressSettings, type EgressSettings } from '@feedwright/egress';
import { readVariables } from '@feedwright/runtime';
import * as z from 'zod';

export interface RelaySettings {
  egress: EgressSettings;
  eventStoreUrl?: string;
}

const Variables = z.object({
  EVENTSTORE_URL: z
    .string()
    .regex(/^esdb(\+discover)?:\/\/\S+$/, 'expected a connection string, such as esdb://localhost:2113')
    .optional(),
});

export function readRelaySettings(env: NodeJS.ProcessEnv): RelaySettings {
  const given = readVariables(env, 'FEEDWRIGHT_', Variables);
  return {
    egress: readEgressSettings(env),
    eventStoreUrl: given.EVENTSTORE_URL,
  };
}
