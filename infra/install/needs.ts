import { spawnSync } from 'node:child_process';
import { accountForNewCluster } from '../../apps/host/src/private-database/account';
import { findServer } from '../../apps/host/src/private-database/programs';
import { locate, type Program } from '../programs';

export interface Need {
  name: string;
  isMet(): boolean | Promise<boolean>;
  packages: { apt?: string; brew?: string; micromamba?: string };
  /** The folder of its own under the tools folder, when micromamba installs it. */
  environment?: string;
}

const JAVA_MIN = 17;

const program = (name: Program, packages: Need['packages']): Need => ({
  name,
  isMet: () => locate(name) !== undefined,
  packages,
});
const everywhere = (name: string): Need['packages'] => ({ apt: name, brew: name, micromamba: name });

function javaVersion(): number {
  const java = locate('java');
  return java ? Number(/\d+/.exec(String(spawnSync(java, ['--version']).stdout))?.[0]) : 0;
}

export const POSTGRESQL: Need = {
  name: 'PostgreSQL 15 or newer',
  isMet: () => findServer(accountForNewCluster()).then(Boolean, () => false),
  packages: { apt: 'postgresql', brew: 'postgresql@17', micromamba: 'postgresql' },
  environment: 'postgresql',
};

export const JAVA: Need = {
  name: `Java ${JAVA_MIN} or newer`,
  isMet: () => javaVersion() >= JAVA_MIN,
  packages: { apt: 'default-jre-headless', brew: 'openjdk', micromamba: 'openjdk=21' },
};

export const MAVEN = program('mvn', everywhere('maven'));

export const TEST_PROGRAMS = [
  program('kcat', { ...everywhere('kcat'), micromamba: 'kafkacat' }),
  program('openssl', everywhere('openssl')),
  program('sshd', { ...everywhere('openssh'), apt: 'openssh-server' }),
  program('pgbouncer', { apt: 'pgbouncer', brew: 'pgbouncer' }),
  program('ps', { apt: 'procps', micromamba: 'procps-ng' }),
  program('chromium', { apt: 'chromium', brew: 'chromium' }),
  program('soffice', { apt: 'libreoffice-calc-nogui', brew: 'libreoffice' }),
];
