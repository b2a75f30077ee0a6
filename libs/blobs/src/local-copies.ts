import type { Stats } from 'node:fs';
import { link, mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { BlobRef } from '@feedwright/contracts';
import { isTemporaryName, removeLeftovers, temporaryName } from '@feedwright/runtime';
import { verifyWhole } from './verified-file';

/** A daily feed's next file finds the copies of its chain. */
const UNUSED_MS_MAX = 2 * 86_400_000;
const KEPT_BYTES_MAX = 4 * 2 ** 30;
/** For this long after a copy was made or checked, it is trusted. And for this long after its use, it is kept at any size. */
const FRESH_MS = 60_000;
const STALLED_MS = 10_000;
const POLL_MS = 10;

/** Both reject if the blob is missing or damaged. */
interface Remote {
  download(ref: BlobRef, path: string): Promise<void>;
  confirm(ref: BlobRef): Promise<void>;
}

/**
 * Local copies of remote blobs, shared by the workers and services of one machine. Each borrower gets a
 * hard link of its own, so a copy can be removed at any time without harm, and its link count tells
 * whether it is in use.
 */
export class LocalCopies {
  constructor(
    private readonly folder: string,
    private readonly remote: Remote,
  ) {}

  async lend<T>(ref: BlobRef, use: (path: string) => Promise<T>): Promise<T> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const shared = this.sharedPath(ref);
    const own = join(this.folder, temporaryName());
    await this.dropUnlessSound(ref, shared);
    try {
      while (!(await tryLink(shared, own)) && !(await this.downloadFirst(ref, shared, own)))
        await delay(POLL_MS);
      return await use(own);
    } finally {
      await rm(own, { force: true });
    }
  }

  /** A copy that is not lent, and so lasts only until a sweep finds it unused. */
  pathOf(ref: BlobRef): Promise<string> {
    return this.lend(ref, async () => this.sharedPath(ref));
  }

  private sharedPath({ key, bytes, checksum }: BlobRef): string {
    return join(this.folder, `${encodeURIComponent(key)}.${bytes}.${checksum}`);
  }

  /** A copy must not hide the loss of its blob, on which a new file would then be built. */
  private async dropUnlessSound(ref: BlobRef, path: string): Promise<void> {
    const copy = await statIfThere(path);
    if (!copy || Date.now() - copy.mtimeMs < FRESH_MS) return;
    try {
      await Promise.all([this.remote.confirm(ref), verifyWhole(path, ref)]);
      await utimes(path, new Date(), new Date());
    } catch {
      // Downloading it again either mends this or names the cause.
      await rm(path, { force: true });
    }
  }

  /** False if another borrower is downloading it, or has just done so. */
  private async downloadFirst(ref: BlobRef, shared: string, own: string): Promise<boolean> {
    const claim = `${shared}.claim`;
    await writeFile(own, '', { mode: 0o600 });
    if (await tryLink(own, claim)) {
      try {
        if (!(await statIfThere(shared))) {
          await this.remote.download(ref, own);
          await tryLink(own, shared);
          return true;
        }
      } finally {
        await rm(claim, { force: true });
      }
    } else {
      // The claim is a link to the growing file, so it shows whether that download is alive.
      const progress = await statIfThere(claim);
      if (progress && Date.now() - progress.mtimeMs > STALLED_MS) await rm(claim, { force: true });
    }
    await rm(own);
    return false;
  }

  async forgetUnder(prefix: string): Promise<void> {
    for (const name of await namesIn(this.folder))
      if (name.startsWith(encodeURIComponent(prefix))) await rm(join(this.folder, name), { force: true });
  }
}

/** Removes the loans of killed processes, and the copies that are unused for too long, or for longest if there are too many. */
export async function sweepCopies(
  folder: string,
  unusedMsMax = UNUSED_MS_MAX,
  bytesMax = KEPT_BYTES_MAX,
): Promise<void> {
  await removeLeftovers(folder);
  const copies = [];
  for (const name of await namesIn(folder)) {
    const file = !isTemporaryName(name) && (await statIfThere(join(folder, name)));
    if (file && file.nlink === 1)
      copies.push({ name, size: file.size, unusedMs: Date.now() - Math.floor(file.ctimeMs) });
  }
  let bytes = 0;
  for (const { name, size, unusedMs } of copies.sort((a, b) => a.unusedMs - b.unusedMs))
    if (unusedMs >= ((bytes += size) > bytesMax ? Math.min(FRESH_MS, unusedMsMax) : unusedMsMax))
      await rm(join(folder, name), { force: true });
}

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

const statIfThere = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

async function tryLink(from: string, to: string): Promise<boolean> {
  try {
    await link(from, to);
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EEXIST') return false;
    throw error;
  }
}
