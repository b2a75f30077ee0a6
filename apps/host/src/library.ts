// The package's main entry.
import { createClient, type Client } from '@feedwright/client';
import { InvalidSetting } from '@feedwright/runtime';
import type { Logger } from 'pino';
import { startHost } from './host';
import { SERVICES, type ServiceName } from './services';
import { readSettings, type Settings } from './settings';

export * from '@feedwright/client/published';
export type { ServiceName } from './services';

export interface FeedwrightOptions {
  /** Default: FEEDWRIGHT_DATABASE_URL, or else a private PostgreSQL in `home`. */
  databaseUrl?: string;
  /** Where files and the private database are kept. Default: FEEDWRIGHT_HOME, or else ./.feedwright. */
  home?: string;
  /** Default: FEEDWRIGHT_TENANT, or else `default`. */
  tenant?: string;
  /** Where the FEEDWRIGHT_* settings are read from. Default: `process.env`. */
  env?: Record<string, string | undefined>;
  /** Default: all. Leave out those that run elsewhere, on the same database. */
  services?: readonly Exclude<ServiceName, 'api'>[];
  /** Default: silence, or standard error at FEEDWRIGHT_LOG_LEVEL. */
  log?: Logger;
}

export interface Feedwright extends Client {
  /** Stops the services, sends the events that are committed, and lets go of the database. */
  close(): Promise<void>;
}

/** Runs the services in this process, and gives the client of an operator of the tenant. */
export async function createFeedwright(options: FeedwrightOptions = {}): Promise<Feedwright> {
  const { services = SERVICES, log } = options;
  const host = await startHost(settingsOf(options), { services, log });
  try {
    const client = createClient(await host.operatorAccess());
    let closing: Promise<void> | undefined;
    return { ...client, close: () => (closing ??= host.finish()) };
  } catch (error) {
    await host.stop();
    throw error;
  }
}

function settingsOf({ env = process.env, databaseUrl, home, tenant }: FeedwrightOptions): Settings {
  const variables = {
    ...env,
    FEEDWRIGHT_DATABASE_URL: databaseUrl ?? env.FEEDWRIGHT_DATABASE_URL,
    FEEDWRIGHT_HOME: home ?? env.FEEDWRIGHT_HOME,
    FEEDWRIGHT_TENANT: tenant ?? env.FEEDWRIGHT_TENANT,
  };
  // Going on would import into a private database that the caller did not mean.
  if (env.FEEDWRIGHT_URL && !variables.FEEDWRIGHT_DATABASE_URL && home === undefined) {
    throw new InvalidSetting(
      'FEEDWRIGHT_URL names a server, which createClient talks to. createFeedwright needs databaseUrl, or home for a private database.',
    );
  }
  return readSettings(variables);
}
