import { hasEveryRowOf, type AcceptedSet } from '@feedwright/accepted-set';
import { unlessUnreadable } from '@feedwright/blobs';
import { isEarly, owedImports, type ImportState, type Newcomer } from '@feedwright/journal';
import type { PlanContext } from '../proposal';

/** Each costs a reading of its keys. Older ones get their turn as these are settled. */
const OWED_COMPARED_MAX = 20;

/** The ids of the feed's rejected and failed imports that this file makes up for. */
export async function findMended(
  { tx, blobs }: Pick<PlanContext, 'tx' | 'blobs'>,
  { state, mode }: Newcomer,
  set: AcceptedSet | undefined,
): Promise<string[]> {
  async function mends(owed: ImportState): Promise<boolean> {
    // Next month's list is no stand-in for today's rows, nor today's for next month's.
    if (isEarly(state) ? state.asOf !== owed.asOf : isEarly(owed) && state.asOf < owed.asOf) return false;
    if (isNewEdition(state, owed)) return true;
    if (state.asOf < owed.asOf) return false;
    if (mode === 'snapshot') return true;
    return Boolean(set && owed.parsed && (await unlessUnreadable(hasEveryRowOf(blobs, set, owed.parsed))));
  }
  const mended: string[] = [];
  for (const owed of await owedImports(tx, state, OWED_COMPARED_MAX))
    if (await mends(owed)) mended.push(owed.id);
  return mended;
}

/** The same bytes, or the same name and time. A name alone says nothing: every file may be called stock.csv. */
const isNewEdition = ({ source: own, asOf }: ImportState, { source: its, ...owed }: ImportState): boolean =>
  own.kind === 'file' &&
  its.kind === 'file' &&
  (own.sha256 === its.sha256 || (own.fileName === its.fileName && asOf === owed.asOf));
