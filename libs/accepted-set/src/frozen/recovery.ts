import type { BlobStore } from '@feedwright/blobs';
import { encodeLine } from '@feedwright/contracts';
import { createRecordReader, loadCorrections, openText, pickRows, type Stretch } from '@feedwright/reading';
import type { FrozenSet } from '../store/manifest';

/** Reads accepted records from the file again. */
export interface Recovery {
  /** The line of each stretch's first row, with its line break. */
  lines(stretches: readonly Stretch[]): Map<Stretch, string>;
  close(): void;
}

export async function openRecovery(blobs: BlobStore, frozen: FrozenSet): Promise<Recovery> {
  const readRecord = createRecordReader(frozen, await loadCorrections(blobs, frozen));
  const file = await openText(blobs, frozen.text);
  return {
    lines(stretches) {
      const rows = pickRows(file, frozen.layout.dialect, stretches);
      return new Map(
        stretches.map((stretch) => {
          const outcome = readRecord(rows.get(stretch.firstRow) ?? [], stretch.firstRow);
          if (outcome.kind !== 'good') throw new Error(`Row ${stretch.firstRow} no longer reads as it did.`);
          return [stretch, `${encodeLine(outcome.values)}\n`];
        }),
      );
    },
    close: () => file[Symbol.dispose](),
  };
}
