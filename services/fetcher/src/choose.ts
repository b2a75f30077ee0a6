import type { FeedDefinition } from '@feedwright/contracts';
import { isFarFuture } from '@feedwright/intake';
import { isTooFarAhead } from './sources/name-pattern';
import type { Offer } from './sources/source';

/** A file that may still be growing, and since when it has looked like this. */
export interface Sighting {
  name: string;
  stamp: string;
  sinceMs: number;
}

export interface Situation {
  mode: FeedDefinition['mode'];
  /** The stamp that each file had when it was last taken or passed over. */
  seen: ReadonlyMap<string, { stamp: string }>;
  sightings: readonly Sighting[];
  stableForMs: number;
  nowMs: number;
}

export interface Choice {
  /** In the order in which they must be applied. */
  take: Offer[];
  /** Snapshots that a newer one has made needless. */
  passOver: Offer[];
  /** Their time is too far ahead to be meant. As the newest snapshot, one would hide every later file. */
  misdated: Offer[];
  sightings: Sighting[];
  /** The first file that is not taken because it may still be growing. */
  unsettled?: { name: string; settlesAtMs: number };
}

/** A server's clock may be off by a time zone, so only a time this old proves that writing has ended. */
const SURELY_FINISHED_MS = 86_400_000;

export const timeOf = ({ namedTime, modifiedAt }: Offer): Date => namedTime ?? modifiedAt;

/** Only a name can say that a file is for a later time. A modification time that is ahead is a wrong clock. */
export const isAhead = ({ namedTime }: Offer, nowMs: number): boolean =>
  namedTime !== undefined && namedTime.getTime() > nowMs;

function oldestFirst(offers: readonly Offer[]): Offer[] {
  const byName = new Intl.Collator('en', { numeric: true });
  return offers.toSorted(
    (a, b) => +timeOf(a) - +timeOf(b) || +a.modifiedAt - +b.modifiedAt || byName.compare(a.name, b.name),
  );
}

export function choose(
  offers: readonly Offer[],
  { mode, seen, sightings, stableForMs, nowMs }: Situation,
): Choice {
  const isNew = ({ name, stamp, conditions }: Offer): boolean =>
    conditions !== undefined || seen.get(name)?.stamp !== stamp;
  // The modification time of a lone file decides nothing, so a wrong clock does it no harm.
  const isMisdated = (offer: Offer): boolean =>
    offer.namedTime
      ? isTooFarAhead(offer.namedTime, nowMs)
      : offers.length > 1 && isFarFuture(offer.modifiedAt, nowMs);
  const ordered = oldestFirst(offers.filter((offer) => !isMisdated(offer)));
  // A file for a later day is taken now and waits for its date, so it does not make today's needless.
  const ahead = ordered.filter((offer) => isAhead(offer, nowMs));
  const current = ordered.filter((offer) => !isAhead(offer, nowMs));
  const wanted = [...(mode === 'snapshot' ? current.slice(-1) : current), ...ahead].filter(isNew);
  const earlier = new Map(sightings.map((sighting) => [sighting.name, sighting]));

  const choice: Choice = { take: [], passOver: [], misdated: offers.filter(isMisdated), sightings: [] };
  for (const offer of wanted) {
    const { name, stamp, mayBeGrowing, modifiedAt } = offer;
    const last = earlier.get(name);
    const sinceMs = last?.stamp === stamp ? last.sinceMs : nowMs;
    const settlesAtMs = sinceMs + stableForMs;
    const settled = !mayBeGrowing || settlesAtMs <= nowMs || nowMs - +modifiedAt > SURELY_FINISHED_MS;
    if (!settled) choice.unsettled ??= { name, settlesAtMs };
    // No file may overtake one that is still being written.
    if (choice.unsettled) choice.sightings.push({ name, stamp, sinceMs });
    else choice.take.push(offer);
  }
  if (mode === 'snapshot' && !choice.unsettled) choice.passOver = current.slice(0, -1).filter(isNew);
  return choice;
}
