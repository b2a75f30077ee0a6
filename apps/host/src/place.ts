import { resolve } from 'node:path';
import { InvalidSetting } from '@feedwright/runtime';

/** Where an installation keeps its data. */
export interface DataPlace {
  home: string;
  /** Absent for the private database in `home`. */
  databaseUrl?: string;
}

export interface DatabaseLease {
  url: string;
  release(): Promise<void>;
}

export function readPlace(env: NodeJS.ProcessEnv): DataPlace {
  const databaseUrl = env.FEEDWRIGHT_DATABASE_URL?.trim() || undefined;
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new InvalidSetting('FEEDWRIGHT_DATABASE_URL: expected postgres://USER:PASSWORD@HOST:PORT/DATABASE');
  }
  return { home: resolve(env.FEEDWRIGHT_HOME || '.feedwright'), databaseUrl };
}

export async function locateDatabase(
  { home, databaseUrl }: DataPlace,
  onSpawn?: () => void,
): Promise<DatabaseLease> {
  if (databaseUrl) return { url: databaseUrl, release: async () => undefined };
  const { startPrivateDatabase } = await import('./private-database');
  return startPrivateDatabase(home, onSpawn);
}
