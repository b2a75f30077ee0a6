import type { BlobRef } from '@feedwright/contracts';
import type { PlainStore } from './blob-store';

/** A longer chain has more blobs to open, and keeps old files for longer. */
export const CHAIN_FILES_MAX = 30;
const CHAIN_MS_MAX = 30 * 86_400_000;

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

export const hasRoom = ({ since, files }: Chain): boolean =>
  files < CHAIN_FILES_MAX && Date.now() - Date.parse(since) < CHAIN_MS_MAX;

/**
 * Leaves an empty blob beside `key` that names the chain. Retention sees it in a listing, and keeps all imports of a chain
 * while it keeps one.
 */
export async function joinChain(blobs: PlainStore, key: string, { root }: Chain): Promise<void> {
  await blobs.put(key + MARK + root, '');
}

/** The root that such a blob names. */
export const chainNamedBy = (key: string): string | undefined => key.split(MARK)[1];
