import { link, mkdir, open, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { BlobRef } from '@feedwright/contracts';
import { BlobUnreadable, type BlobStore } from './blob-store';
import { Tally } from './checksum';

const VERIFY_BUFFER_BYTES = 2 ** 20;

export function openFolderStore(folder: string): BlobStore {
  async function prepare(key: string): Promise<string> {
    const path = join(folder, key);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    return path;
  }

  async function existing<T>({ key }: BlobRef, use: (path: string) => Promise<T>): Promise<T> {
    try {
      return await use(join(folder, key));
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ENOENT' ? new BlobUnreadable(key, 'missing') : error;
    }
  }

  return {
    settings: { kind: 'folder', folder },

    async put(key, content) {
      const path = await prepare(key);
      const whole = typeof content === 'string' ? Buffer.from(content) : content;
      const tally = new Tally();
      const file = await open(path, 'wx', 0o600);
      try {
        for await (const chunk of whole instanceof Uint8Array ? [whole] : whole) {
          tally.add(chunk);
          await file.writeFile(chunk);
        }
        await file.sync();
      } catch (error) {
        await rm(path, { force: true });
        throw error;
      } finally {
        await file.close();
      }
      return tally.ref(key);
    },

    async copy(ref, key) {
      const target = await prepare(key);
      await existing(ref, (path) => link(path, target));
      return { ...ref, key };
    },

    async read(ref) {
      const content = await existing(ref, (path) => readFile(path));
      new Tally().add(content).verify(ref);
      return content;
    },

    async withFile(ref, use) {
      (await existing(ref, tallyFile)).verify(ref);
      return use(join(folder, ref.key));
    },

    deleteUnder: (prefix) => rm(join(folder, prefix), { recursive: true, force: true }),
  };
}

async function tallyFile(path: string): Promise<Tally> {
  const tally = new Tally();
  const buffer = Buffer.allocUnsafe(VERIFY_BUFFER_BYTES);
  const file = await open(path);
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return tally;
      tally.add(buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}
