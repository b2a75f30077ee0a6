import { link, open, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobRef } from '@feedwright/contracts';
import { codeOf } from '@feedwright/runtime';
import { BlobUnreadable, chunksOf, type PlainStore } from './blob-store';
import { Tally } from './checksum';
import { makeFolderFor, syncFolders, writeStreamed } from './durable-file';
import { isNote, noteAsVerified, readVerified, verifyFile } from './verified-file';

export function openFolderStore(folder: string): PlainStore {
  const existing = <T>({ key }: BlobRef, use: (path: string) => Promise<T>): Promise<T> =>
    use(join(folder, key)).catch((error: unknown) => throwAsUnreadable(key, error));

  return {
    settings: { kind: 'folder', folder },

    async put(key, content) {
      const path = join(folder, key);
      const changedFolders = await makeFolderFor(path);
      const tally = new Tally();
      const source = chunksOf(content);
      if (Array.isArray(source)) tally.addAll(source);
      await writeNew(path, Array.isArray(source) ? source : tally.through(source), changedFolders);
      return noted(path, tally.ref(key));
    },

    async copy(ref, key) {
      const target = join(folder, key);
      const changedFolders = await makeFolderFor(target);
      await existing(ref, (path) => linkNew(path, target, changedFolders));
      return { ...ref, key };
    },

    async read(ref) {
      const content = await existing(ref, (path) => readFile(path));
      new Tally().add(content).verify(ref);
      return content;
    },

    atHand: async (ref) => (parts) => {
      try {
        readVerified(join(folder, ref.key), ref, parts);
      } catch (error) {
        throwAsUnreadable(ref.key, error);
      }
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

function throwAsUnreadable(key: string, error: unknown): never {
  throw codeOf(error) === 'ENOENT' ? new BlobUnreadable(key, 'missing') : error;
}

async function noted(path: string, ref: BlobRef): Promise<BlobRef> {
  await noteAsVerified(path, ref);
  return ref;
}

async function writeNew(
  path: string,
  chunks: Uint8Array[] | AsyncIterable<Uint8Array>,
  changedFolders: string[],
): Promise<void> {
  const file = await open(path, 'wx', 0o600);
  try {
    if (!Array.isArray(chunks)) await writeStreamed(file, chunks);
    else for (const part of chunks) await file.writeFile(part);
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

function ifGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}
