import type { Step } from '@feedwright/steps';
import type { WorkerPool } from '@feedwright/worker-pool';
import { validateRecords } from './validate-records';

/** The pool shares its workers fairly, so a small file need not wait for a place here. */
const FILES_AT_ONCE = 16;

/** Judges a parsed file as a whole, and freezes the records that pass. */
export function validator(pool: WorkerPool): Step {
  return {
    name: 'validator',
    concurrency: FILES_AT_ONCE,
    async run({ state: { id, parsed }, blobPrefix, signal, onProgress }) {
      if (!parsed) throw new Error(`Import ${id} has not been parsed.`);
      const result = await validateRecords(pool, { parsed, blobPrefix, signal, onProgress });
      return 'rejected' in result
        ? [{ type: 'ImportRejected', version: 1, ...result.rejected }]
        : [{ type: 'RecordsValidated', version: 1, ...result }];
    },
  };
}
