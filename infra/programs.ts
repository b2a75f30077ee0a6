import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { searchPath, TOOL_FOLDERS } from '../apps/host/src/private-database/programs';

export type Program =
  'java' | 'mvn' | 'kcat' | 'ps' | 'sshd' | 'ssh-keygen' | 'openssl' | 'pgbouncer' | 'chromium' | 'soffice';

/** A server that runs from jars, which the POM in its folder names. */
export type JavaServer = 'kafka' | 's3';

export const pomOf = (server: JavaServer): string =>
  join(dirname(fileURLToPath(import.meta.url)), server, 'pom.xml');

/** Where this user's set-up installs. */
export const TOOLS = process.getuid?.() === 0 ? TOOL_FOLDERS.root : TOOL_FOLDERS.user;

const OFF_THE_PATH = [
  '/usr/sbin',
  '/opt/homebrew/opt/openjdk/bin',
  '/usr/local/opt/openjdk/bin',
  '/Applications/Chromium.app/Contents/MacOS',
  '/Applications/LibreOffice.app/Contents/MacOS',
];

const inToolFolders = (...parts: string[]): string[] =>
  Object.values(TOOL_FOLDERS).map((folder) => join(folder, ...parts));

/** Set-up's own copy comes first: it installed one only because the system's would not do. */
export function locate(program: Program | 'apt-get' | 'brew' | 'micromamba' | 'sudo'): string | undefined {
  return [...inToolFolders('programs', 'bin'), ...searchPath(), ...OFF_THE_PATH]
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** Named after the POM, so that a new version is fetched afresh. */
export const jarsFolderName = (server: JavaServer): string =>
  `${server}-${createHash('sha256')
    .update(readFileSync(pomOf(server)))
    .digest('hex')
    .slice(0, 8)}`;

export const locateJars = (server: JavaServer): string | undefined =>
  inToolFolders(jarsFolderName(server)).find((path) => existsSync(path));

export const QUICK_JVM = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

/** Java with the server's jars. Further options and the main class follow. */
export function javaFor(server: JavaServer): [string, ...string[]] {
  const jars = locateJars(server) ?? missing(`The ${server} server`);
  return [findProgram('java'), ...QUICK_JVM, '-cp', join(jars, '*')];
}

export function findProgram(program: Program): string {
  return locate(program) ?? missing(program);
}

function missing(what: string): never {
  throw new Error(`${what} is not installed. Run: infra/setup tests`);
}
