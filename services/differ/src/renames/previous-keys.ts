import { openPart } from '@feedwright/accepted-set';
import { unlessUnreadable } from '@feedwright/blobs';
import { inBatches, readItemStates, type AppliedFile } from '@feedwright/catalog';
import type { PlanContext } from '../proposal';
import { indexesOf, previousKeyReader, recordsAt, type Claims, type NamedClaim } from './claims';

/**
 * A supplier may leave the old key in its files for months, and even give it to another item. This gives the claims
 * that are news. One for a free key is, and so is one for the key that it frees. For the others it takes history.
 */
export async function newClaims(
  context: PlanContext,
  { named, lists }: Claims,
  last?: AppliedFile,
): Promise<NamedClaim[]> {
  const waitingFor = new Map(named.map((claim) => [claim.holder?.identity, claim]));
  const fresh = new Set(named.filter(({ holder }) => !holder));
  for (const { origin } of fresh) {
    const next = waitingFor.get(origin.identity);
    if (next) fresh.add(next);
  }

  const rest = named.filter((claim) => !fresh.has(claim));
  const formers = await formerIdentities(context, rest);
  const isDone = (claim: NamedClaim): boolean => formers.get(claim) === claim.previous;
  const swaps = circlesIn(rest, waitingFor).filter((swap) => !swap.some(isDone));
  // The items of a swap may have been loaded under their new keys, and then were never renamed.
  const repeated = await repeatedClaims(
    context,
    swaps.flat().filter((claim) => !formers.has(claim)),
    last,
  );
  for (const swap of swaps)
    if (!swap.some((claim) => repeated.has(claim))) swap.forEach((claim) => fresh.add(claim));

  // What is left wants a key that stays taken. That is a problem, unless the two items plainly live side by side.
  // A row that deactivates then means the item that has its key.
  const isSettled = (claim: NamedClaim): boolean =>
    claim.deactivates ||
    isDone(claim) ||
    lists(claim.previous) ||
    (!claim.origin.active && claim.holder?.active === true);
  return named.filter((claim) => fresh.has(claim) || !isSettled(claim));
}

function circlesIn(claims: NamedClaim[], waitingFor: Map<string | undefined, NamedClaim>): NamedClaim[][] {
  const seen = new Set<NamedClaim>();
  return claims.flatMap((first) => {
    const path: NamedClaim[] = [];
    let next: NamedClaim | undefined = first;
    for (; next && !seen.has(next); next = waitingFor.get(next.origin.identity)) {
      seen.add(next);
      path.push(next);
    }
    const start = next ? path.indexOf(next) : -1;
    return start < 0 ? [] : [path.slice(start)];
  });
}

/** For the claims whose key a rename has given to its present item. */
async function formerIdentities(
  { tx, scope }: PlanContext,
  claims: NamedClaim[],
): Promise<Map<NamedClaim, string>> {
  const formers = new Map<NamedClaim, string>();
  for (const some of inBatches(claims)) {
    const states = await readItemStates(
      tx,
      scope,
      some.map(({ identity }) => identity),
    );
    for (const claim of some) {
      const { former = null } = states.get(claim.identity) ?? {};
      if (former !== null) formers.set(claim, former);
    }
  }
  return formers;
}

/** Those that the feed's last file made too. */
async function repeatedClaims(
  { blobs, scope }: PlanContext,
  claims: NamedClaim[],
  last?: AppliedFile,
): Promise<Set<NamedClaim>> {
  const { catalog, model } = scope.table;
  const repeated = new Set<NamedClaim>();
  const earlier =
    claims.length > 0 &&
    last?.accepted &&
    (await unlessUnreadable(openPart(blobs, last.accepted, catalog.name)));
  if (!earlier) return repeated;
  const [byIdentity, previousKeyOf] = [
    new Map(claims.map((claim) => [claim.identity, claim])),
    previousKeyReader(earlier),
  ];
  for await (const records of recordsAt(earlier, indexesOf(earlier, byIdentity.keys()), 'skip')) {
    for (const { identity, wanted } of records) {
      const claim = byIdentity.get(identity);
      if (claim?.previous === model.identityOf(previousKeyOf(wanted))) repeated.add(claim);
    }
  }
  return repeated;
}
