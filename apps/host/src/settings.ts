import { readBlobSettings, type BlobSettings } from '@feedwright/blobs';
import { readKafkaSettings, type KafkaSettings } from '@feedwright/bus';
import { DEFAULT_LIMITS, plainName, type Limits } from '@feedwright/contracts';
import { readEgressSettings, type EgressSettings } from '@feedwright/egress';
import { readRetentionPeriods, type RetentionPeriods } from '@feedwright/reconciler/retention/periods';
import { readRelaySettings, type RelaySettings } from '@feedwright/relay';
import { readVariables } from '@feedwright/runtime';
import type { LevelWithSilent } from 'pino';
import * as z from 'zod';
import { readPlace, type DataPlace } from './place';

export interface Settings extends DataPlace {
  tenant: string;
  /** Absent for the default: `info` in a server, and silence in a command. */
  logLevel?: LevelWithSilent;
  requestsPerMinute?: number;
  limits: Limits;
  blobs: BlobSettings;
  egress: EgressSettings;
  kafka?: KafkaSettings;
  relay: RelaySettings;
  /** Only those that are set. */
  retain: Partial<RetentionPeriods>;
}

const count = z.coerce
  .number('expected a whole number')
  .int('expected a whole number')
  .positive('expected more than 0');

const variables = z.object({
  TENANT: plainName.default('default'),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['silent', 'fatal', 'error', 'warn', 'info', 'debug', 'trace']))
    .optional(),
  REQUESTS_PER_MINUTE: count.optional(),
});

/** Each limit has a variable named after it: FEEDWRIGHT_LIMIT_FILE_BYTES for `fileBytes`. */
function readLimits(env: NodeJS.ProcessEnv): Limits {
  const suffixOf = (name: string): string => name.replace(/[A-Z]/g, '_$&').toUpperCase();
  const names = Object.keys(DEFAULT_LIMITS);
  const schema = z.object(Object.fromEntries(names.map((name) => [suffixOf(name), count.optional()])));
  const given = readVariables(env, 'FEEDWRIGHT_LIMIT_', schema);
  const changed = names.filter((name) => given[suffixOf(name)]).map((name) => [name, given[suffixOf(name)]]);
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(changed) };
}

/** Checks every variable, so that a mistake shows at the start and not when its service first needs it. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const place = readPlace(env);
  const given = readVariables(env, 'FEEDWRIGHT_', variables);
  return {
    ...place,
    tenant: given.TENANT,
    logLevel: given.LOG_LEVEL,
    requestsPerMinute: given.REQUESTS_PER_MINUTE,
    limits: readLimits(env),
    blobs: readBlobSettings(env, place.home),
    egress: readEgressSettings(env),
    kafka: readKafkaSettings(env),
    relay: readRelaySettings(env),
    retain: readRetentionPeriods(env),
  };
}
