import { createHash } from 'node:crypto';
import type { ServerHostKeyAlgorithm } from 'ssh2';

const PUBLIC_KEY = /((?:ssh|ecdsa)-\S+) (AAAA\S+)/;

const ALGORITHMS: Record<string, ServerHostKeyAlgorithm[]> = {
  'ssh-ed25519': ['ssh-ed25519'],
  'ecdsa-sha2-nistp256': ['ecdsa-sha2-nistp256'],
  'ecdsa-sha2-nistp384': ['ecdsa-sha2-nistp384'],
  'ecdsa-sha2-nistp521': ['ecdsa-sha2-nistp521'],
  'ssh-rsa': ['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'],
};

/** As `ssh-keygen -l` prints it. */
export const fingerprintOf = (key: Buffer): string =>
  `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=$/, '')}`;

export interface Pins {
  fingerprints: string[];
  /** A server has several keys, and shows the first kind that the client asks for. */
  algorithms: ServerHostKeyAlgorithm[];
}

export function readPins(hostKeys: string[]): Pins {
  const pins = hostKeys.map((text) => {
    const [, type = '', key] = PUBLIC_KEY.exec(text) ?? [];
    return { type, fingerprint: key ? fingerprintOf(Buffer.from(key, 'base64')) : text.replace(/=$/, '') };
  });
  const pinned = pins.flatMap(({ type }) => ALGORITHMS[type] ?? []);
  return {
    fingerprints: pins.map(({ fingerprint }) => fingerprint),
    algorithms: [...new Set([...pinned, ...Object.values(ALGORITHMS).flat()])],
  };
}
