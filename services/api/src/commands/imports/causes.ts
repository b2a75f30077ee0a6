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

/** Such a problem has no column. It quotes a formula, a rule, or a value that the shop stored or worked out. */
const isAboutShopValue = ({ code, row, column }: Problem): boolean =>
  column === null &&
  (/^(row\.(rule|expression)|key\.conflict)$/.test(code) || (row !== null && code.startsWith('cell.')));

/** For a supplier's eyes, who must not learn the shop's margins and selling prices. */
export function withoutFormulas(found: Problem): Problem {
  if (!isAboutShopValue(found)) return found;
  const message = `The values of this row do not give a usable ${found.field ?? 'item'}.`;
  return { ...found, message, hint: 'Check them, or ask those who run the catalog.' };
}

export const problemFor = (caller: Caller, found: Problem): Problem =>
  may(caller, 'read') ? found : withoutFormulas(found);
