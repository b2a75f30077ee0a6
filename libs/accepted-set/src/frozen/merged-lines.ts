import { decodeLine, encodeLine, type Value } from '@feedwright/contracts';
import type { LineBatch } from '../accepted-set';
import { mergeValues, type Merges } from '../store/merges';

type LineSource = (indexes: Uint32Array) => AsyncIterable<LineBatch>;

export const linesOf = ({ lines }: LineBatch): string[] => lines.toString().split('\n').slice(0, -1);

/**
 * The lines of accepted records, with the values of the records that were merged into them.
 *
 * Those are read in one pass of their own, which runs ahead only as far as the present batch needs. So little is
 * held in memory if an item's rows stand together, and nothing is read twice if they do not.
 */
export async function* mergedLines(
  { members }: Merges,
  accepted: LineSource,
  dropped: LineSource,
  indexes: Uint32Array,
): AsyncIterable<LineBatch> {
  const isWanted = new Uint8Array((indexes.at(-1) ?? 0) + 1);
  for (const index of indexes) isWanted[index] = 1;
  const itemOf = new Map<number, number>();
  const lastMemberOf = new Map<number, number>();
  for (let at = 0; at < members.length; at += 2) {
    const [member, item] = [members[at] ?? 0, members[at + 1] ?? 0];
    if (!isWanted[item]) continue;
    itemOf.set(member, item);
    lastMemberOf.set(item, member);
  }

  const ahead = dropped(Uint32Array.from(itemOf.keys()))[Symbol.asyncIterator]();
  const later = new Map<number, Value[]>();
  let reached = -1;
  async function readUpTo(member: number): Promise<void> {
    while (reached < member) {
      const { done, value: batch } = await ahead.next();
      if (done) throw new Error('A merged item has lost one of its records.');
      linesOf(batch).forEach((line, at) => {
        const item = itemOf.get((reached = batch.indexes[at] ?? 0)) ?? 0;
        const values = decodeLine(line);
        later.set(item, mergeValues(later.get(item) ?? values, values));
      });
    }
  }

  try {
    for await (const batch of accepted(indexes)) {
      await readUpTo(
        batch.indexes.reduce((last, index) => Math.max(last, lastMemberOf.get(index) ?? -1), -1),
      );
      const lines = linesOf(batch).map((line, at) => {
        const index = batch.indexes[at] ?? 0;
        const values = later.get(index);
        later.delete(index);
        return `${values ? encodeLine(mergeValues(decodeLine(line), values)) : line}\n`;
      });
      yield { indexes: batch.indexes, lines: Buffer.from(lines.join('')) };
    }
  } finally {
    await ahead.return?.();
  }
}
