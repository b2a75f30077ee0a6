import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { findProgram, freePort, startServerProcess } from './programs';

/** OpenSSH on loopback. It serves this machine's files to the current user, who logs in with `privateKey`. */
export async function startSftp({ passphrase = '' } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'feedwright-sftp-'));
  const makeKey = (name: string, type: string, secret = '') => {
    const path = join(home, name);
    execFileSync(findProgram('ssh-keygen'), ['-q', '-t', type, '-N', secret, '-C', '', '-f', path]);
    return { path, publicKey: readFileSync(`${path}.pub`, 'utf8').trim() };
  };
  const hostKeys = [makeKey('host_ed25519', 'ed25519'), makeKey('host_ecdsa', 'ecdsa')] as const;
  const userKey = makeKey('user', 'ed25519', passphrase);
  const { username, uid } = userInfo();
  const port = await freePort();
  const config = join(home, 'sshd_config');
  writeFileSync(
    config,
    `ListenAddress 127.0.0.1:${port}
     ${hostKeys.map(({ path }) => `HostKey ${path}`).join('\n')}
     AuthorizedKeysFile ${userKey.path}.pub
     AllowUsers ${username}
     AuthenticationMethods publickey
     PidFile none
     StrictModes no
     DisableForwarding yes
     Subsystem sftp internal-sftp
     ForceCommand internal-sftp -R
    `,
  );
  // Debian's sshd needs this when it runs as root, and leaves making it to the init system.
  if (uid === 0 && process.platform === 'linux') mkdirSync('/run/sshd', { recursive: true });
  const kill = await startServerProcess(
    [findProgram('sshd'), '-D', '-e', '-f', config],
    join(home, 'sshd.log'),
    (log) => log.includes('Server listening'),
  );
  return {
    port,
    /** Followed by an absolute path. */
    url: `sftp://${username}@127.0.0.1:${port}`,
    hostKey: hostKeys[0].publicKey,
    /** One that clients do not ask for first. */
    secondHostKey: hostKeys[1].publicKey,
    fingerprint: execFileSync(findProgram('ssh-keygen'), ['-lf', hostKeys[0].path]).toString().split(' ')[1]!,
    privateKey: readFileSync(userKey.path, 'utf8'),
    async stop() {
      await kill();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
