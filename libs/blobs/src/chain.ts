import type { BlobRef } from '@feedwright/contracts';
import type { PlainStore } from './blob-store';

/** A longer chain has more blobs to open, and keeps old files for longer. */
export const CHAIN_FILES_MAX = 30;
const CHAIN_MS_MAX = 30 * 86_400_000;
/** A chain also ends when it holds this many times what its last file has. Much of it is then out of date. */
const CHAIN_GROWTH_MAX = 1.75;

const MARK = '.chain-';

/** A file that is stored whole, and the later ones that are stored as differences to it and to each other. */
export interface Chain {
  /** The import that has the whole one. */
  root: string;
  /** ISO 8601. */
  since: string;
  /** The files that have added to it. */
  files: number;
}

export const chainFrom = ({ key }: BlobRef): Chain => ({
  root: key.split('/')[1] ?? '',
  since: new Date().toISOString(),
  files: 1,
});

export const isRecent = ({ since }: Chain): boolean => Date.now() - Date.parse(since) < CHAIN_MS_MAX;

/** `stored` is the size of the chain, and `used` that of its last file, in any one unit. */
export const hasRoom = (chain: Chain, stored: number, used: number): boolean =>
  stored <= used * CHAIN_GROWTH_MAX && chain.files < CHAIN_FILES_MAX && isRecent(chain);

/**
 * Leaves an empty blob beside `key` that names the chain. Retention sees it in a listing, and keeps all imports of a chain
 * while it keeps one.
 */
export async function joinChain(blobs: PlainStore, key: string, { root }: Chain): Promise<void> {
  await blobs.put(key + MARK + root, '');
}

/** The root that such a blob names. */
export const chainNamedBy = (key: string): string | undefined => key.split(MARK)[1];

/** An empty blob in an import whose time is over. Only later files' differences still need it, and its own base may be gone. */
export const expiryMarkOf = (importId: string): string => `imports/${importId}/expired`;

/** Whether retention has left an import all of its files. */
export async function hasAllFiles(blobs: PlainStore, importId: string): Promise<boolean> {
  const keys: string[] = [];
  for await (const { key } of blobs.list(`imports/${importId}`)) keys.push(key);
  return keys.length > 0 && !keys.includes(expiryMarkOf(importId));
}
