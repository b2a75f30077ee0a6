import { link, open, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobRef } from '@feedwright/contracts';
import { BlobUnreadable, chunksOf, type BlobStore } from './blob-store';
import { Tally } from './checksum';
import { makeFolderFor, syncFolders, writeStreamed } from './durable-file';
import { unlessSameAs } from './same-content';
import { isNote, noteAsVerified, verifyFile } from './verified-file';

export function openFolderStore(folder: string): BlobStore {
  async function existing<T>({ key }: BlobRef, use: (path: string) => Promise<T>): Promise<T> {
    try {
      return await use(join(folder, key));
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ENOENT' ? new BlobUnreadable(key, 'missing') : error;
    }
  }

  return {
    settings: { kind: 'folder', folder },

    async put(key, content, like) {
      const path = join(folder, key);
      const changedFolders = await makeFolderFor(path);
      const tally = new Tally();
      const chunks = tally.through(chunksOf(content));
      const likePath = like && join(folder, like.key);
      const earlier = likePath ? await open(likePath).catch(ifGone) : undefined;
      try {
        const differing = earlier ? await unlessSameAs(earlier, chunks) : chunks;
        if (differing) await writeNew(path, differing, changedFolders);
        else if (likePath) await linkNew(likePath, path, changedFolders);
      } finally {
        await Promise.all([earlier?.close(), chunks.return(undefined)]);
      }
      const ref = tally.ref(key);
      await noteAsVerified(path, ref);
      return ref;
    },

    async copy(ref, key) {
      const target = join(folder, key);
      const changedFolders = await makeFolderFor(target);
      await existing(ref, (path) => linkNew(path, target, changedFolders));
      return { ...ref, key };
    },

    async read(ref, spare) {
      const content = await existing(ref, (path) => (spare ? readInto(spare, path) : readFile(path)));
      new Tally().add(content).verify(ref);
      return content;
    },

    async withFile(ref, use) {
      await existing(ref, (path) => verifyFile(path, ref));
      return use(join(folder, ref.key));
    },

    deleteUnder: (prefix) => rm(join(folder, prefix), { recursive: true, force: true }),

    async *list(prefix) {
      for (const entry of (await readdir(join(folder, prefix), { withFileTypes: true }).catch(ifGone)) ??
        []) {
        const key = `${prefix}/${entry.name}`;
        if (entry.isDirectory()) yield* this.list(key);
        const file = entry.isFile() && !isNote(key) && (await stat(join(folder, key)).catch(ifGone));
        if (file) yield { key, modifiedAt: file.mtime };
      }
    },
  };
}

async function writeNew(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  changedFolders: string[],
): Promise<void> {
  const file = await open(path, 'wx', 0o600);
  try {
    await writeStreamed(file, chunks);
    await Promise.all([file.sync(), syncFolders(changedFolders)]);
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}

async function linkNew(existing: string, path: string, changedFolders: string[]): Promise<void> {
  // With its old time, retention could take it for an upload that was abandoned long ago.
  await utimes(existing, new Date(), new Date());
  await link(existing, path);
  await syncFolders(changedFolders);
}

async function readInto(buffer: Buffer, path: string): Promise<Buffer> {
  const file = await open(path);
  const { bytesRead } = await file.read(buffer, 0, buffer.length, 0).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

function ifGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}
