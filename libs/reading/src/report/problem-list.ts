import { jsonOf, jsonPart, readParts, wordsOf, type BlobStore, type Shelf } from '@feedwright/blobs';
import type { BlobRef, Problem, ProblemCode } from '@feedwright/contracts';
import { Words } from '@feedwright/runtime';

const PROBLEM_WORDS = 7;
const NONE = -1;

/** Problems as seven words each, with every distinct text kept once. */
export class ProblemList {
  private readonly words = new Words();
  private readonly texts = new Map<string | null, number>();

  get count(): number {
    return this.words.length / PROBLEM_WORDS;
  }

  add({ code, row, line, column, field, message, hint }: Problem): void {
    this.words.push(row ?? NONE);
    this.words.push(line ?? NONE);
    for (const text of [code, column, field, message, hint]) {
      let id = this.texts.get(text);
      if (id === undefined) this.texts.set(text, (id = this.texts.size));
      this.words.push(id);
    }
  }

  save(shelf: Shelf): Promise<BlobRef> {
    return shelf.putParts('problems', [this.words.used, jsonPart([...this.texts.keys()])]);
  }
}

export async function loadProblems(blobs: BlobStore, ref: BlobRef): Promise<Iterable<Problem>> {
  const nextPart = await readParts(blobs, ref);
  const words = wordsOf(nextPart());
  const texts = jsonOf<(string | null)[]>(nextPart());
  const number = (at: number): number | null => (words[at] === NONE ? null : (words[at] ?? null));
  const text = (at: number): string | null => texts[words[at] ?? NONE] ?? null;
  return (function* () {
    for (let at = 0; at < words.length; at += PROBLEM_WORDS)
      yield {
        // `add` wrote a code there.
        code: text(at + 2) as ProblemCode,
        row: number(at),
        line: number(at + 1),
        column: text(at + 3),
        field: text(at + 4),
        message: text(at + 5) ?? '',
        hint: text(at + 6),
      };
  })();
}
