import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { locate, TOOLS } from '../programs';
import type { Need } from './needs';

export interface PackageManager {
  name: keyof Need['packages'];
  install(packageName: string, need: Need): void;
}

/** Shows the command and runs it. Whether it helped is for the caller to check. */
export function run([program, ...args]: string[], env = process.env): boolean {
  console.log(`$ ${[program, ...args].join(' ')}`);
  return spawnSync(program ?? '', args, { env, stdio: 'inherit' }).status === 0;
}

/** Debian starts these at once, and SSH opens the machine to logins. The tests run their own, on loopback. */
const UNWANTED_UNITS: Record<string, string[]> = {
  'openssh-server': ['ssh.socket', 'ssh.service'],
  pgbouncer: ['pgbouncer.service'],
};

function apt(asRoot: string[]): PackageManager {
  const aptGet = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  let updated = false;
  return {
    name: 'apt',
    install(packageName) {
      updated ||= run([...aptGet, 'update']);
      run([...aptGet, 'install', '--yes', '--no-install-recommends', packageName]);
      const units = UNWANTED_UNITS[packageName];
      if (units && existsSync('/run/systemd/system'))
        run([...asRoot, 'systemctl', 'disable', '--now', ...units]);
    },
  };
}

const brew: PackageManager = {
  name: 'brew',
  install: (packageName) => run(['brew', 'install', packageName]),
};

const micromamba: PackageManager = {
  name: 'micromamba',
  install(packageName, { environment = 'programs' }) {
    const folder = join(TOOLS, environment);
    const verb = existsSync(join(folder, 'conda-meta')) ? 'install' : 'create';
    const from = ['--override-channels', '--channel', 'conda-forge'];
    run(['micromamba', verb, '--yes', '--quiet', '--prefix', folder, ...from, packageName]);
  },
};

/** Those that this user can use, in the order to try them. One that asks for a password comes last. */
export function packageManagers(): PackageManager[] {
  const hasApt = locate('apt-get') !== undefined;
  const isRoot = process.getuid?.() === 0;
  const sudo = process.stdin.isTTY ? ['sudo'] : ['sudo', '--non-interactive'];
  return [
    hasApt && isRoot && apt([]),
    locate('brew') && brew,
    locate('micromamba') && micromamba,
    hasApt && !isRoot && locate('sudo') && apt(sudo),
  ].filter((manager) => typeof manager === 'object');
}
