import { openAcceptedSet, type AcceptedSet } from '@feedwright/accepted-set';
import { unlessUnreadable } from '@feedwright/blobs';
import { loadPlan, type AppliedFile } from '@feedwright/catalog';
import type { Hold } from '@feedwright/contracts';
import type { PlanContext } from '../proposal';
import { Findings } from './findings';

type Currencies = AcceptedSet['currencies'];

/**
 * Holds a file that names a new currency for a field. The plan keeps `currencies` for the next file, also those of
 * earlier ones, so that a file which names none hides no change.
 */
export async function checkCurrencies(
  context: PlanContext,
  { currencies: named }: AcceptedSet,
  last: AppliedFile | undefined,
): Promise<{ currencies: Currencies; holds: Hold[] }> {
  const earlier = last ? await currenciesUpTo(context, last) : {};
  const changes = new Findings();
  for (const [name, now] of Object.entries(named)) {
    const before = earlier[name];
    if (before && now.some((currency) => !before.includes(currency)))
      changes.add(() => `${name} was in ${before.join(' and ')}, and is now in ${now.join(' and ')}`);
  }
  const message = "The file names another currency than the feed's earlier files did.";
  return { currencies: { ...earlier, ...named }, holds: changes.hold('currency-change', message) };
}

async function currenciesUpTo({ tx, blobs }: PlanContext, last: AppliedFile): Promise<Currencies> {
  const { currencies } = (await loadPlan(tx, last.planId)).details;
  if (currencies || !last.accepted) return currencies ?? {};
  // A plan of release 0.1.0 kept none, but the reading of its file has them.
  return (await unlessUnreadable(openAcceptedSet(blobs, last.accepted)))?.currencies ?? {};
}
