import { may, type Caller } from '@feedwright/access';
import type { ImportProgress, Problem } from '@feedwright/contracts';

// Why a step failed may name hosts, paths and tables. A supplier is an outsider, and cannot mend it anyway.
const WITHHELD =
  'The server could not go on with this import. The cause is shown to those who run the catalog.';

export const failureFor = (caller: Caller, problems: Problem[]): Problem[] =>
  problems.map((found) =>
    found.code === 'import.step_failed' && !may(caller, 'read') ? { ...found, message: WITHHELD } : found,
  );

export function progressFor(caller: Caller, progress: ImportProgress): ImportProgress {
  if (!progress.work?.lastError || may(caller, 'read')) return progress;
  return { ...progress, work: { ...progress.work, lastError: WITHHELD } };
}
