import { createHash } from 'node:crypto';
import type { Algorithms, ServerHostKeyAlgorithm } from 'ssh2';

const PUBLIC_KEY = /((?:ssh|ecdsa)-\S+) (AAAA\S+)/;

const ALGORITHMS: Record<string, ServerHostKeyAlgorithm[]> = {
  'ssh-ed25519': ['ssh-ed25519'],
  'ecdsa-sha2-nistp256': ['ecdsa-sha2-nistp256'],
  'ecdsa-sha2-nistp384': ['ecdsa-sha2-nistp384'],
  'ecdsa-sha2-nistp521': ['ecdsa-sha2-nistp521'],
  'ssh-rsa': ['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'],
  'ssh-dss': ['ssh-dss'],
};

/** As `ssh-keygen -l` prints it. */
export const fingerprintOf = (key: Buffer): string =>
  `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=$/, '')}`;

/** A key starts with the length of its kind's name, and that name. */
export const kindOf = (key: Buffer): string => key.toString('latin1', 4, 4 + key.readUInt32BE(0));

export interface Pins {
  fingerprints: string[];
  /** The kinds of key that a pin may be. A fingerprint does not tell. */
  kinds: string[];
}

export function readPins(hostKeys: string[]): Pins {
  const pins = hostKeys.map((text) => {
    const [, kind, key] = PUBLIC_KEY.exec(text) ?? [];
    return { kind, fingerprint: key ? fingerprintOf(Buffer.from(key, 'base64')) : text.replace(/=$/, '') };
  });
  return {
    fingerprints: pins.map(({ fingerprint }) => fingerprint),
    kinds: pins.flatMap(({ kind }) => kind ?? Object.keys(ALGORITHMS)),
  };
}

/** A server has several keys, and shows the first kind that the client asks for. */
export function algorithmsFor(kinds: string[], legacy: boolean): Algorithms {
  const serverHostKey = [...new Set([...kinds, ...Object.keys(ALGORITHMS)])]
    .filter((kind) => legacy || kind !== 'ssh-dss')
    .flatMap((kind) => ALGORITHMS[kind] ?? []);
  if (!legacy) return { serverHostKey };
  return {
    serverHostKey,
    kex: lastly([
      'diffie-hellman-group-exchange-sha1',
      'diffie-hellman-group14-sha1',
      'diffie-hellman-group1-sha1',
    ]),
    cipher: lastly(['aes256-cbc', 'aes192-cbc', 'aes128-cbc', '3des-cbc']),
    hmac: lastly(['hmac-sha1-96', 'hmac-md5', 'hmac-md5-96']),
  };
}

/** After the usual ones, so a server that knows better still uses those. */
const lastly = <const Name>(append: Name[]): Record<'append' | 'prepend' | 'remove', Name[]> => ({
  append,
  prepend: [],
  remove: [],
});
