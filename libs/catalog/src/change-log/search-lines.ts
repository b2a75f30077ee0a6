import { decodeLine } from '@feedwright/contracts';
import type { Database } from '@feedwright/database';
import { mapAhead } from '@feedwright/runtime';
import { wordsOf, wordsTest } from '../items/search-words';
import { decodeChange, MARK, type Change } from './change';
import { readChunks, type Changeset, type Chunk, type ChunkFilter } from './changesets';
import { MARKED_TAG } from './chunk-draft';
import { isAmong, type Outline } from './outlines';
import type { Found } from './preview';
import { chunkCondition, storedWordsOf } from './search-chunks';

export interface LineSearch {
  text: string;
  /** The field that people know an item by. */
  label?: string;
  /** The items whose live label has the words, if any has. Only a new item's line is sure to hold its label. */
  labelled?: { has(key: string[]): boolean; chunks: Outline[] };
}

/** PostgreSQL sees only a small table of chunks, and never reads it in parallel. So several stretches are read at once. */
const STRETCH_LINES = 50_000;
const STRETCHES_AHEAD = 2;
const CHUNKS_AT_ONCE = 10;

async function* inStretches(db: Database, changeset: Changeset, filter: ChunkFilter): AsyncIterable<Chunk[]> {
  const starts: number[] = [];
  for (let seq = filter.firstSeq ?? 0; seq < changeset.size; seq += STRETCH_LINES) starts.push(seq);
  async function begin(firstSeq: number): Promise<[IteratorResult<Chunk[]>, AsyncIterator<Chunk[]>]> {
    const stretch = { ...filter, firstSeq, endSeq: firstSeq + STRETCH_LINES, chunksAtOnce: CHUNKS_AT_ONCE };
    const chunks = readChunks(db, changeset, stretch)[Symbol.asyncIterator]();
    return [await chunks.next(), chunks];
  }
  for await (const [first, rest] of mapAhead(starts, begin, STRETCHES_AHEAD))
    for (let next = first; !next.done; next = await rest.next()) yield next.value;
}

/** A marked line starts with its kind and its key. */
function keyOfMarked(line: string, parts: number): string[] {
  const start = line.indexOf('\t') + 1;
  let end = start - 1;
  for (let part = 0; part < parts; part++) end = line.indexOf('\t', end + 1);
  return decodeLine(line.slice(start, end)).map((value) => value ?? '');
}

/** The changes that have the text in their key or values, or its words in their key and the label that their row shows. */
export async function* searchLines(
  db: Database,
  changeset: Changeset,
  filter: ChunkFilter,
  { text, label, labelled }: LineSearch,
): AsyncIterable<Found<Change>[]> {
  const { layout } = changeset;
  const needle = text.toLowerCase();
  const hasWords = wordsTest(wordsOf(text));
  function isFound({ kind, key, fields, renamed }: Change): boolean {
    const texts = [
      ...key,
      ...(renamed?.from ?? []),
      ...fields.flatMap(({ old, new: wanted }) => [old, wanted]),
    ];
    if (texts.some((value) => value?.toLowerCase().includes(needle))) return true;
    if (kind !== 'added') return labelled?.has(key) ?? false;
    return hasWords([...key, fields.find(({ field }) => field === label)?.new].join(' '));
  }
  const hasStoredWords = wordsTest(storedWordsOf(text));
  const isWorthDecoding = (line: string): boolean =>
    hasStoredWords(line) ||
    (labelled !== undefined && line[0] === MARK && labelled.has(keyOfMarked(line, layout.key.length)));

  const holds = chunkCondition(text, layout, label, db.unstorable());
  const isLabelled = labelled ? `'${MARKED_TAG}' = ANY (tags) AND ${isAmong(labelled.chunks)}` : 'false';
  const condition = `CASE WHEN ${filter.condition ?? 'true'} THEN ${isLabelled} OR ${holds} END`;
  for await (const chunks of inStretches(db, changeset, { ...filter, condition })) {
    for (const { body, rowNumbers, firstSeq } of chunks) {
      const found: Found<Change>[] = [];
      for (const [index, line] of body.split('\n', rowNumbers.length).entries()) {
        const item = isWorthDecoding(line) && decodeChange(line, rowNumbers[index] ?? 0, layout);
        if (item && isFound(item)) found.push({ item, seq: firstSeq + index });
      }
      yield found;
    }
  }
}
