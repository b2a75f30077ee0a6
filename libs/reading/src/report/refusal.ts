import type { Shelf } from '@feedwright/blobs';
import { FileRefused, type BlobRef, type RecordCounts } from '@feedwright/contracts';
import { writeReport } from './report-writer';

/** Turns the refusal of a file as a whole into its report. Any other error passes through, to be retried. */
export async function reportRefusal(shelf: Shelf, error: unknown): Promise<Rejected> {
  if (!(error instanceof FileRefused)) throw error;
  const report = await writeReport(shelf, { reading: null, ignored: {} }, [error.problems], Infinity);
  return { rejected: { report, counts: { records: 0, accepted: 0, rejected: 0, ignored: 0 } } };
}

export interface Rejected {
  rejected: { report: BlobRef; counts: RecordCounts };
}
