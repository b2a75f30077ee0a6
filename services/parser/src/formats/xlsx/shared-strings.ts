import { setImmediate } from 'node:timers/promises';
import type { Limits } from '@feedwright/contracts';
import { boundedText, checkMemory } from '../bounds';
import type { Archive } from '../packing/archive';
import { damaged } from '../refusals';
import { stepThroughPart } from '../workbooks/workbook-part';
import { RichText } from './rich-text';

const BLOCK_STRINGS = 128;

interface Block {
  text: string;
  ends: Uint32Array;
}

/**
 * A workbook's table of texts, read only as far as the rows so far need. Strings are joined in blocks:
 * millions of separate ones would each keep the XML around them in memory.
 */
export class SharedStrings {
  private readonly blocks: Block[] = [];
  private latest: string[] = [];
  private bytes = 0;
  private readonly steps: AsyncGenerator<void> | undefined;
  private failure: unknown;

  constructor(
    archive: Archive,
    part: string | undefined,
    private readonly limits: Limits,
  ) {
    if (part === undefined) return;
    const richText = new RichText(limits);
    this.steps = stepThroughPart(
      archive,
      part,
      {
        open: (name) => richText.open(name),
        text: (text) => richText.text(text),
        close: (name) => (name === 'si' ? this.add(richText.take()) : richText.close(name)),
      },
      limits,
    );
  }

  async loadThrough(index: number): Promise<void> {
    if (this.failure) throw this.failure;
    try {
      while (this.steps && this.count <= index && !(await this.steps.next()).done);
    } catch (error) {
      // A generator that has thrown looks finished to the next sheet.
      this.failure = error;
      throw error;
    }
  }

  /** Reads ahead until `work` is done, which mostly waits for another thread. */
  async loadDuring<T>(work: Promise<T>): Promise<T> {
    const state = { busy: true };
    const done = (): boolean => (state.busy = false);
    work.then(done, done);
    for (let before = -1; state.busy && this.count > before; await setImmediate())
      await this.loadThrough((before = this.count));
    return work;
  }

  at(index: number): string {
    if (index >= this.count) throw damaged('workbook', 'a cell refers to a text that is missing');
    const block = this.blocks[Math.floor(index / BLOCK_STRINGS)];
    const slot = index % BLOCK_STRINGS;
    if (!block) return this.latest[slot] ?? '';
    return block.text.slice(slot === 0 ? 0 : block.ends[slot - 1], block.ends[slot]);
  }

  async close(): Promise<void> {
    await this.steps?.return(undefined);
  }

  private get count(): number {
    return this.blocks.length * BLOCK_STRINGS + this.latest.length;
  }

  private add(text: string): void {
    this.latest.push(boundedText(text, this.limits));
    checkMemory((this.bytes += 2 * text.length + 8), this.limits);
    if (this.latest.length < BLOCK_STRINGS) return;
    const ends = new Uint32Array(BLOCK_STRINGS);
    let end = 0;
    this.latest.forEach(({ length }, slot) => (ends[slot] = end += length));
    this.blocks.push({ text: this.latest.join(''), ends });
    this.latest = [];
  }
}
