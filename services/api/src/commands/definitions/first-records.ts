import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import type { BlobStore } from '@feedwright/blobs';
import { decodeLine, onSheet, type Reading, type Rehearsal } from '@feedwright/contracts';
import type { ImportState } from '@feedwright/journal';
import { readFileRows } from '../imports/file-rows';

const RECORDS_MAX = 5;

type Accepted = Omit<Rehearsal['records'][number], 'cells'>;

/** What the first good rows of a file have become, beside the cells that they were made of. */
export async function firstRecords(
  blobs: BlobStore,
  { accepted, report }: ImportState,
  reading: Reading | null | undefined,
): Promise<Rehearsal['records']> {
  if (!accepted || !report || !reading) return [];
  const set = await openAcceptedSet(blobs, accepted);
  const records = (await Promise.all([set, ...set.parts].map(firstOf))).flat();
  const rowNumbers = [...new Set(records.map(({ row }) => row))].sort((a, b) => a - b);
  const rows = new Map<number, string[]>();
  for await (const batch of readFileRows(blobs, report, rowNumbers))
    for (const { rowNumber, cells } of batch) rows.set(rowNumber, cells);

  return records.map((record) => {
    const cells = Object.entries(reading.places).map(([name, place]) => [
      name,
      rows.get(record.row)?.[place] ?? '',
    ]);
    return onSheet({ ...record, cells: Object.fromEntries(cells) }, set.sheets);
  });
}

async function firstOf(set: AcceptedSet): Promise<Accepted[]> {
  const wanted = Uint32Array.from(
    { length: Math.min(RECORDS_MAX, set.counts.accepted) },
    (_, index) => index,
  );
  const records: Accepted[] = [];
  for await (const { indexes, lines } of set.lines(wanted)) {
    const texts = lines.toString().split('\n');
    for (const [at, index] of indexes.entries()) {
      const values = decodeLine(texts[at] ?? '');
      records.push({
        catalog: set.spec.feed.catalog,
        row: set.rowNumberAt(index),
        values: Object.fromEntries(set.fields.map((field, place) => [field, values[place] ?? null])),
      });
    }
  }
  return records;
}
