import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';

const BLOCK_BYTES = 2 ** 20;
const SYNC_EVERY_BYTES = 8 * 2 ** 20;

/** Makes the folder for `path`, and names the folders that must be synced for the new entry to survive a crash. */
export async function makeFolderFor(path: string): Promise<string[]> {
  let folder = dirname(path);
  const firstMade = await mkdir(folder, { recursive: true, mode: 0o700 });
  const changed = [folder];
  while (firstMade && folder.length >= firstMade.length) changed.push((folder = dirname(folder)));
  return changed;
}

export async function syncFolders(folders: string[]): Promise<void> {
  await Promise.all(
    folders.map(async (folder) => {
      const handle = await open(folder);
      await handle.sync().finally(() => handle.close());
    }),
  );
}

/** Receives, writes and syncs side by side, so that little is left for the caller's last sync. */
export async function writeStreamed(file: FileHandle, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  let writing = Promise.resolve();
  let syncing = Promise.resolve();
  let syncIsIdle = true;
  let unsyncedBytes = 0;
  try {
    for await (const block of blocksOf(chunks)) {
      await writing;
      writing = awaitedLater(file.writeFile(block));
      unsyncedBytes += block.length;
      if (syncIsIdle && unsyncedBytes >= SYNC_EVERY_BYTES) {
        [syncIsIdle, unsyncedBytes] = [false, 0];
        // A failed sync is reported only once, so it must stay in `syncing` until the end.
        syncing = awaitedLater(file.datasync().then(() => void (syncIsIdle = true)));
      }
    }
  } finally {
    await Promise.allSettled([writing, syncing]);
  }
  await Promise.all([writing, syncing]);
}

function awaitedLater(work: Promise<void>): Promise<void> {
  work.catch(() => undefined);
  return work;
}

/** Fills two buffers in turn, so a block stays intact while the next one is gathered, and no longer. */
async function* blocksOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let block = Buffer.allocUnsafe(BLOCK_BYTES);
  let spare = Buffer.allocUnsafe(BLOCK_BYTES);
  let filled = 0;
  for await (const chunk of chunks) {
    for (let taken = 0; taken < chunk.length;) {
      const piece = chunk.subarray(taken, taken + BLOCK_BYTES - filled);
      block.set(piece, filled);
      taken += piece.length;
      filled += piece.length;
      if (filled < BLOCK_BYTES) continue;
      yield block;
      [block, spare, filled] = [spare, block, 0];
    }
  }
  yield block.subarray(0, filled);
}
