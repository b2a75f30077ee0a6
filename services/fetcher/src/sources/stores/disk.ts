import { createReadStream } from 'node:fs';
import { access, readdir, stat } from 'node:fs/promises';
import { codeOf } from '@feedwright/runtime';
import { fileEntry, isFile, type Store } from './store';

const READ_BYTES = 2 ** 20;

export function openDisk(signal: AbortSignal): Store {
  const disk: Store = {
    showsUnfinishedFiles: true,
    async list(folder, wanted) {
      const names = (await readdir(folder)).filter(wanted);
      return (await Promise.all(names.map((name) => disk.stat(folder, name)))).filter(isFile);
    },
    async stat(folder, name) {
      try {
        const stats = await stat(folder + name);
        if (stats.isDirectory()) return 'folder';
        return stats.isFile() ? fileEntry(name, stats.size, stats.mtimeMs) : undefined;
      } catch (error) {
        if (codeOf(error) !== 'ENOENT') throw error;
        // A file may come later, but a missing folder is a mistake or a lost mount.
        await access(folder);
        return undefined;
      }
    },
    read: (folder, { name }) => createReadStream(folder + name, { highWaterMark: READ_BYTES, signal }),
  };
  return disk;
}
