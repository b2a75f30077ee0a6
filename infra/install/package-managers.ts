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

function apt(asRoot: string[]): PackageManager {
  const aptGet = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  let updated = false;
  return {
    name: 'apt',
    install(packageName) {
      updated ||= run([...aptGet, 'update']);
      run([...aptGet, 'install', '--yes', '--no-install-recommends', packageName]);
      // Debian opens the machine to logins at once. The tests run a server of their own, on loopback.
      if (packageName === 'openssh-server' && existsSync('/run/systemd/system'))
        run([...asRoot, 'systemctl', 'disable', '--now', 'ssh.socket', 'ssh.service']);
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
