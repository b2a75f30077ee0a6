import { closeSync, openSync, readvSync } from 'node:fs';
import { open, readFile, stat, writeFile } from 'node:fs/promises';
import type { BlobRef } from '@feedwright/contracts';
import { BlobUnreadable } from './blob-store';
import { Tally } from './checksum';

const BUFFER_BYTES = 2 ** 20;
/** A smaller file is checked in a few milliseconds. */
const REMEMBER_FROM_BYTES = 8 * 2 ** 20;
/** A write changes the stamp, but a disk can also decay without one. */
const REMEMBER_MS = 10 * 60_000;

const NOTE_SUFFIX = '.verified';
const notePath = (path: string): string => path + NOTE_SUFFIX;
export const isNote = (path: string): boolean => path.endsWith(NOTE_SUFFIX);

async function stampOf(path: string, { bytes, checksum }: BlobRef): Promise<string> {
  const { ino, size, ctimeNs } = await stat(path, { bigint: true });
  return [ino, size, ctimeNs, bytes, checksum].join();
}

/** The note is a file so that every worker and service sees it. Losing it costs only a second check. */
async function writeNote(path: string, stamp: string): Promise<void> {
  await writeFile(notePath(path), `${stamp} ${Date.now()}`, { mode: 0o600 }).catch(() => undefined);
}

export async function noteAsVerified(path: string, ref: BlobRef): Promise<void> {
  if (ref.bytes >= REMEMBER_FROM_BYTES) await writeNote(path, await stampOf(path, ref));
}

/** Reads the file through, unless it is big, was found whole a moment ago and has not been written since. */
export async function verifyFile(path: string, ref: BlobRef): Promise<void> {
  if (ref.bytes < REMEMBER_FROM_BYTES) return verifyWhole(path, ref);
  const stamp = await stampOf(path, ref);
  const [noted, notedAt] = (await readFile(notePath(path), 'utf8').catch(() => '')).split(' ');
  if (noted === stamp && Date.now() - Number(notedAt) < REMEMBER_MS) return;
  await verifyWhole(path, ref);
  await writeNote(path, stamp);
}

export async function verifyWhole(path: string, ref: BlobRef): Promise<void> {
  const tally = new Tally();
  const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  const file = await open(path);
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return tally.verify(ref);
      tally.add(buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}

export function readVerified(path: string, ref: BlobRef, parts: Uint8Array[]): void {
  const descriptor = openSync(path, 'r');
  try {
    // One byte more shows a file that has grown.
    if (readvSync(descriptor, [...parts, Buffer.alloc(1)], 0) !== ref.bytes)
      throw new BlobUnreadable(ref.key, 'damaged');
  } finally {
    closeSync(descriptor);
  }
  new Tally().addAll(parts).verify(ref);
}
