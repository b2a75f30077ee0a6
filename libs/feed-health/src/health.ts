import {
  ALERTS,
  millisecondsOf,
  type AlertName,
  type FeedAlert,
  type FeedHealth,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import type { ImportFacts } from '@feedwright/journal';
import { counted, HOLD_WORDS, owedInWords, STATUS_WORDS } from '@feedwright/words';
import { readFacts, type FeedFacts } from './facts';

type Finding = Omit<FeedAlert, 'alert'> | undefined;

const DATE_MS_MAX = Date.UTC(9999, 0);

const aboutImport = ({ id, at }: ImportFacts, message: string): Finding => ({
  message,
  importId: id,
  since: at,
});

function expectedBy({ expectEvery, lastFileAt, paused, runningSince }: FeedFacts): Date | undefined {
  if (!expectEvery || paused) return undefined;
  const sinceMs = Math.max(lastFileAt?.getTime() ?? 0, runningSince.getTime());
  return new Date(Math.min(DATE_MS_MAX, sinceMs + millisecondsOf(expectEvery)));
}

const FIND: Record<AlertName, (facts: FeedFacts, now: Date) => Finding> = {
  failed({ lastEnded, firstOwed, owed }) {
    const message = lastEnded && !lastEnded.isSettled && STATUS_WORDS[lastEnded.status].failure;
    if (message && (!firstOwed || (owed === 1 && firstOwed.id === lastEnded.id)))
      return aboutImport(lastEnded, message);
    if (!firstOwed) return undefined;
    const debt = owedInWords(firstOwed, owed);
    return aboutImport(firstOwed, message ? `${message} ${debt}` : debt);
  },
  held({ unapproved }) {
    const held = unapproved.find(({ holds }) => holds?.length);
    const what = held?.fellDue ? `${held.fileName} is due, but its plan` : 'A plan';
    const reasons = held?.holds?.map((hold) => HOLD_WORDS[hold].title).join('. ');
    return held && aboutImport(held, `${what} is on hold. ${reasons}.`);
  },
  'source-failing': ({ sourceFailure }) =>
    sourceFailure === null ? undefined : { message: sourceFailure, importId: null, since: null },
  'capture-broken': ({ captureFault }) =>
    captureFault === null ? undefined : { message: captureFault, importId: null, since: null },
  late(facts, now) {
    const deadline = expectedBy(facts);
    if (!deadline || deadline > now) return undefined;
    const message = `No file has come for more than ${facts.expectEvery}.`;
    return { message, importId: null, since: deadline.toISOString() };
  },
  frozen({ sameInARow, frozenAfter, lastSuccess }) {
    if (!lastSuccess || sameInARow < frozenAfter) return undefined;
    return {
      message: `The last ${frozenAfter} files had the same content.`,
      importId: lastSuccess.id,
      since: null,
    };
  },
  waiting({ unapproved }) {
    const waiting = unapproved.find(({ holds }) => !holds?.length);
    return waiting && aboutImport(waiting, 'A plan waits for approval.');
  },

  'items-set-aside'({ setAside, setAsideSince }) {
    if (!setAsideSince) return undefined;
    const message = `The review list has ${counted(setAside, 'item')} set aside.`;
    return { message, importId: null, since: setAsideSince.toISOString() };
  },
};

/** Only another file could clear these, and a paused feed takes none. */
const SILENT_IN_A_PAUSE: AlertName[] = ['source-failing', 'frozen'];

export function healthOf(facts: FeedFacts, now: Date): FeedHealth {
  const { feed, catalog, supplier, lastSuccess, queued, awaitingTurn } = facts;
  const alerts = ALERTS.flatMap((alert) => {
    if (facts.paused && SILENT_IN_A_PAUSE.includes(alert)) return [];
    const finding = FIND[alert](facts, now);
    return finding ? [{ alert, ...finding }] : [];
  });
  return {
    feed,
    catalog,
    supplier,
    state: facts.paused ? 'paused' : (alerts[0]?.alert ?? (lastSuccess ? 'ok' : 'new')),
    alerts,
    lastSuccess: lastSuccess && { importId: lastSuccess.id, at: lastSuccess.at },
    lastFileAt: facts.lastFileAt?.toISOString() ?? null,
    expectedBy: expectedBy(facts)?.toISOString() ?? null,
    checkedAt: facts.checkedAt?.toISOString() ?? null,
    queued: queued + awaitingTurn,
  };
}

/** Every feed of the tenant, by name. It is worked out from the imports, so it is right with no fetcher running. */
export async function readFeedHealth(db: Queryable, tenant: string, now = new Date()): Promise<FeedHealth[]> {
  return (await readFacts(db, { tenant })).map((facts) => healthOf(facts, now));
}
