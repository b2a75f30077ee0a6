import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { UTF8_BYTES_PER_UNIT_MAX } from '@feedwright/contracts';
import type { Block } from '../lines';
import { packagePath } from '../package-path';

const PAGE_BYTES = 2 ** 16;
const FIRST_PAGES = 32;

/** TypeScript describes it only for browsers. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object) => { exports: Xxhash };
};

interface Xxhash {
  mem: { buffer: ArrayBuffer; grow(pages: number): void };
  xxh32(start: number, length: number, seed: number): number;
  xxh64(start: number, length: number, seed: bigint): bigint;
}

/**
 * Loads xxhash-wasm's WebAssembly module without the package's own wrapper. The wrapper copies each input into the
 * module's memory by itself. With that memory in hand, `ofLines` copies a whole block once and hashes each line
 * where it lies. The module's path is no public interface, so the package is pinned.
 */
function instantiate(): Xxhash {
  const wrapper = createRequire(packagePath('package.json')).resolve('xxhash-wasm');
  const code = new WebAssembly.Module(readFileSync(join(wrapper, '../../workerd/xxhash.wasm')));
  return new WebAssembly.Instance(code).exports;
}

/** xxHash. A 64-bit hash is two words, the low one first, which the next call overwrites. */
export class Hasher {
  private readonly xxhash = instantiate();
  private memory = this.grow(FIRST_PAGES * PAGE_BYTES);
  private hashes = new BigInt64Array(1);
  private words = new Int32Array(this.hashes.buffer);

  ofLines({ bytes, starts, ends }: Block): Int32Array {
    if (ends.length > this.hashes.length) {
      this.hashes = new BigInt64Array(2 * ends.length);
      this.words = new Int32Array(this.hashes.buffer);
    }
    this.room(bytes.length).set(bytes);
    const { hashes, xxhash } = this;
    for (let line = 0; line < ends.length; line++) {
      const start = starts[line] ?? 0;
      hashes[line] = xxhash.xxh64(start, (ends[line] ?? 0) - start, 0n);
    }
    return this.words;
  }

  ofBytes(bytes: Uint8Array): Int32Array {
    this.room(bytes.length).set(bytes);
    this.hashes[0] = this.xxhash.xxh64(0, bytes.length, 0n);
    return this.words;
  }

  ofKey(identity: string): number {
    return this.xxhash.xxh32(0, this.room(identity.length * UTF8_BYTES_PER_UNIT_MAX).write(identity), 0);
  }

  private room(bytes: number): Buffer {
    return bytes <= this.memory.length ? this.memory : (this.memory = this.grow(bytes));
  }

  /** V8 discards all code that it has optimised for typed arrays when a memory first grows, so that is done early. */
  private grow(bytes: number): Buffer {
    const { mem } = this.xxhash;
    mem.grow(Math.ceil((bytes - mem.buffer.byteLength) / PAGE_BYTES));
    return Buffer.from(mem.buffer);
  }
}

let shared: Hasher | undefined;

export const sharedHasher = (): Hasher => (shared ??= new Hasher());
