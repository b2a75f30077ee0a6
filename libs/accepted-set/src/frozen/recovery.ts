import { openText, type BlobStore } from '@feedwright/blobs';
import { encodeLine, type Value } from '@feedwright/contracts';
import { createPartReader, loadCorrections, pickRows, rulesByPart, type Stretch } from '@feedwright/reading';
import type { FilePart } from '../store/file-parts';

/** A record in the first row of a stretch, by its place among the good records of that row. */
export interface RecordInFile {
  stretch: Stretch;
  placeInRow: number;
}

/** Reads accepted records from the file again. */
export interface Recovery {
  /** The line of each of these ascending records, with its line break. It is empty if the row no longer gives one. */
  lines(records: readonly RecordInFile[]): Map<RecordInFile, string>;
  close(): void;
}

export async function openRecovery(blobs: BlobStore, { whole, place, text }: FilePart): Promise<Recovery> {
  const readRecords = createPartReader(rulesByPart(whole), place, await loadCorrections(blobs, whole));
  const file = await openText(blobs, text);
  return {
    lines(records) {
      const rows = pickRows(
        file,
        whole.layout.dialect,
        records.map(({ stretch }) => stretch),
      );
      let [row, good]: [number, Value[][]] = [-1, []];
      return new Map(
        records.map((record) => {
          if (record.stretch.firstRow !== row) {
            row = record.stretch.firstRow;
            good = readRecords(rows.get(row) ?? [], row).flatMap((own) =>
              own.kind === 'good' ? [own.values] : [],
            );
          }
          return [record, `${encodeLine(good[record.placeInRow] ?? [])}\n`];
        }),
      );
    },
    close: () => file[Symbol.dispose](),
  };
}
