import { randomUUID } from 'node:crypto';
import { open, realpath, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';
import { messageOf, readAhead } from '@feedwright/runtime';
import { Failure } from './failure';
import type { Progress } from './terminal/progress';

const CHUNK_BYTES = 1 << 20;

export interface InputFile {
  fileName: string;
  /** The content can be read once, and each chunk only until the next is asked for. */
  file: AsyncIterable<Uint8Array>;
}

function fileFailure(action: 'read' | 'write', path: string, error: unknown): Failure {
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : 0;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
  return new Failure(`file.cannot_${action}`, `Cannot ${action} ${path}: ${reason}.`);
}

/** Opened at once, so that a mistyped name is reported before anything is started. `-` is standard input. */
export async function openInput(path: string, progress: Progress): Promise<InputFile> {
  const fail = (error: unknown): never => {
    throw fileFailure('read', path, error);
  };
  const handle = path === '-' ? undefined : await open(path).catch(fail);
  const stats = await handle?.stat();
  if (stats?.isDirectory()) {
    await handle?.close();
    fail('it is a folder');
  }

  async function* read(): AsyncIterable<Uint8Array> {
    const chunks: AsyncIterable<Uint8Array> = handle ? readAhead(chunksOf(handle)) : process.stdin;
    let bytes = 0;
    try {
      for await (const chunk of chunks) {
        bytes += chunk.length;
        progress.show('Sending the file', stats?.size ? bytes / stats.size : undefined);
        yield chunk;
      }
    } catch (error) {
      fail(error);
    }
  }
  return { fileName: handle ? basename(path) : 'standard input', file: read() };
}

/** Fills two buffers in turn: one is read while the other is sent. New memory for each chunk costs more than reading it. */
async function* chunksOf(handle: FileHandle): AsyncIterable<Uint8Array> {
  const buffers = [Buffer.allocUnsafeSlow(CHUNK_BYTES), Buffer.allocUnsafeSlow(CHUNK_BYTES)] as const;
  try {
    for (let turn: 0 | 1 = 0; ; turn = turn ? 0 : 1) {
      const { buffer, bytesRead } = await handle.read(buffers[turn], 0, CHUNK_BYTES, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

/** A download that breaks off leaves no half file, and spoils no earlier one of the same name. */
export async function saveFile(
  path: string,
  content: AsyncIterable<Uint8Array> | Iterable<string>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A device or a pipe, such as /dev/stdout, cannot be replaced.
  const target = existing?.isFile() ? await realpath(path) : path;
  const draft = !existing || existing.isFile() ? `${target}.${randomUUID()}.partial` : target;
  const handle = await open(draft, 'w', existing?.mode).catch((error) => {
    throw fileFailure('write', path, error);
  });
  try {
    await pipeline(content, handle.createWriteStream());
    if (draft !== target) await rename(draft, target);
  } finally {
    if (draft !== target) await rm(draft, { force: true });
  }
}

/** UTF-8, or UTF-16 with a byte order mark, which is what Windows PowerShell's `>` writes. */
export async function readText(path: string, progress: Progress): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of (await openInput(path, progress)).file) chunks.push(Buffer.from(chunk));
  const bytes = Buffer.concat(chunks);
  try {
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', {
      fatal: true,
    }).decode(bytes);
  } catch {
    throw fileFailure('read', path, 'it is not UTF-8 text');
  }
}
