import type { ImportEntryView, ImportStatus, ImportView } from '@feedwright/contracts';
import { countOf } from './counts';
import { counted, timeInUtc } from './figures';
import { sequelOf } from './follow-ups';
import { HOLD_WORDS } from './holds';
import type { NextStep } from './next-steps';
import type { Explanation, Standing } from './standing';

/** Spells a time for the reader. */
type ShowTime = (isoTime: string) => string;

interface StatusWords extends Standing {
  /** Whether an import stays in it until a person acts, or for good. */
  lasts: boolean;
  /** Whether any of the import is, or may be, in the catalog. */
  hasWritten: boolean;
  /** The message of the alert `failed`, which a feed has while its last import has such a status. */
  failure?: string;
  explain(view: ImportView, showTime: ShowTime): Explanation;
}

const UNCHANGED = 'The catalog has not changed.';
const PARTLY_APPLIED = 'Some batches are in the catalog, and the rest are not.';

/** One row may be rejected in several catalogs, so their counts do not add up. */
const badRowCount = ({ counts, parts = {} }: ImportView): number =>
  Math.max(counts.rejected, ...Object.values(parts).map(({ rejected }) => rejected));
const hasBadRows = (view: ImportView): boolean => view.kind === 'file' && badRowCount(view) > 0;
const badRows = (view: ImportView): NextStep[] => (hasBadRows(view) ? ['getBadRows'] : []);

const OWED = 'The alert stays until this file is mended or dismissed.';

function awaitingApproval(view: ImportView, showTime: ShowTime): Explanation {
  const { effectiveAt, isEarly, holds } = view;
  const time = effectiveAt && showTime(effectiveAt);
  const approve = holds.length > 0 ? 'approveHeld' : isEarly ? 'approveForLater' : 'approve';
  const wait = isEarly
    ? `It waits for approval, and is then applied at ${time}.`
    : `${effectiveAt ? `It was due at ${time}, and` : 'It'} waits for approval.`;
  const rest: NextStep[] = holds.some((name) => HOLD_WORDS[name].hasItems) ? ['approveRest'] : [];
  return { meaning: `${wait} ${UNCHANGED}`, next: [...badRows(view), 'seeChanges', approve, ...rest] };
}

function awaitingItsTime(
  { effectiveAt, approvalEndsAt, paused, work }: ImportView,
  showTime: ShowTime,
): Explanation {
  const time = effectiveAt && showTime(effectiveAt);
  if (work) {
    const meaning = `It has been due since ${time}. A server or the next import applies it. ${UNCHANGED}`;
    return { headline: 'Due', meaning, next: ['resume', 'cancel'] };
  }
  const expiry = approvalEndsAt
    ? `Its approver's token expires at ${showTime(approvalEndsAt)}. Unless that is renewed, it then needs a new approval.`
    : undefined;
  return {
    headline: `Scheduled for ${time}`,
    meaning: `At ${time} it is compared with the catalog again and applied, unless a new hold comes up. ${UNCHANGED}`,
    warning: paused ? 'Its feed is paused, so it is not applied before that is enabled again.' : expiry,
    next: ['seeChanges', 'applyNow', 'cancel'],
  };
}

/** In all its catalogs. Dismissed items wait for nobody. */
export const setAsideCount = ({ details }: ImportView): number =>
  [details, ...Object.values(details?.parts ?? {})].reduce(
    (sum, part) => sum + (part ? part.groups.setAside - (part.dismissed ?? 0) : 0),
    0,
  );

function exceptionsOf(view: ImportView): string {
  // A supplier gets no details.
  const [bad, aside] = [
    badRowCount(view),
    view.details ? setAsideCount(view) : countOf(view.counts, 'setAside'),
  ];
  const exceptions = [
    ...(bad > 0 ? [`${counted(bad, 'row')} that could not be used`] : []),
    ...(aside > 0 ? [`${counted(aside, 'item')} set aside`] : []),
  ];
  return exceptions.length > 0 ? `but for ${exceptions.join(' and ')}` : '';
}

const underWay = (label: string, meaning: string): StatusWords => ({
  label,
  tone: 'info',
  lasts: false,
  hasWritten: false,
  explain: () => ({ meaning, next: ['resume', 'cancel'] }),
});

export const STATUS_WORDS: Record<ImportStatus, StatusWords> = {
  received: underWay('Reading', `The file is stored and not yet read. ${UNCHANGED}`),
  parsed: underWay('Checking', `The file is read and not yet checked. ${UNCHANGED}`),
  validated: underWay('Comparing', 'It is not yet compared with the catalog, which has not changed.'),
  planned: {
    label: 'Waiting for approval',
    tone: 'info',
    lasts: true,
    hasWritten: false,
    explain: awaitingApproval,
  },
  scheduled: { label: 'Scheduled', tone: 'info', lasts: true, hasWritten: false, explain: awaitingItsTime },
  approved: underWay('Applying', 'It is approved and not yet applied.'),
  applying: underWay('Applying', 'It is approved, and not yet in the catalog.'),
  applied: {
    label: 'Verifying',
    tone: 'info',
    lasts: false,
    hasWritten: true,
    explain: (view) => ({
      meaning: 'It is in the catalog, and not yet verified. A server or the next import does that.',
      next: [...badRows(view), 'verifyNow'],
    }),
  },
  reconciled: {
    label: 'Done',
    tone: 'good',
    lasts: true,
    hasWritten: true,
    explain: (view) => ({
      headline: view.kind === 'undo' ? 'The undo is applied and verified' : 'Applied and verified',
      meaning: `It is in the catalog, ${exceptionsOf(view) || 'and there is nothing left to do'}.`,
      next: [...badRows(view), ...(setAsideCount(view) > 0 ? (['review'] as const) : [])],
      also: ['verifyAgain', 'undo'],
    }),
  },
  rejected: {
    label: 'Not accepted',
    tone: 'bad',
    lasts: true,
    hasWritten: false,
    failure: 'The last file was rejected, and nothing changed.',
    explain: (view) => ({
      headline: 'Not accepted',
      meaning: hasBadRows(view)
        ? `${UNCHANGED} Problems were found in ${counted(badRowCount(view), 'row')}.`
        : UNCHANGED,
      next: badRows(view),
    }),
  },
  failed: {
    label: 'Failed',
    tone: 'bad',
    lasts: true,
    hasWritten: false,
    failure: 'The last import failed, and nothing changed.',
    explain: () => ({ headline: 'This import failed', meaning: UNCHANGED, next: ['retry'] }),
  },
  partial: {
    label: 'Partly applied',
    tone: 'bad',
    lasts: true,
    hasWritten: true,
    failure: 'The last import was only partly applied.',
    explain: () => ({
      headline: 'Only a part was applied',
      meaning: `${PARTLY_APPLIED} Trying again goes on from there, and writes nothing twice.`,
      next: ['retry', 'undo'],
    }),
  },
  unresolved: {
    label: 'Not confirmed',
    tone: 'warn',
    lasts: true,
    hasWritten: true,
    failure: 'The last import could not be checked against the table.',
    explain: ({ work }) => ({
      headline: 'The result is not confirmed yet',
      meaning: work
        ? 'The database did not say whether it stored the changes. Feedwright keeps asking while it runs. Do not send the file again.'
        : 'The changes were written, but could not be checked against the catalog. Trying again is safe.',
      next: [work ? 'resume' : 'retry'],
    }),
  },
  mismatched: {
    label: 'Differences found',
    tone: 'bad',
    lasts: true,
    hasWritten: true,
    failure: 'The table differs from what the last import asked for.',
    explain: ({ differenceCount }) => ({
      headline: `The catalog differs from this import in ${counted(differenceCount, 'item')}`,
      meaning:
        'It was applied, but something altered items without leaving a trace. A repair puts back what this import asked for.',
      next: ['repair'],
      also: ['verifyAgain', 'undo'],
    }),
  },
  cancelled: {
    label: 'Cancelled',
    tone: 'plain',
    lasts: true,
    hasWritten: false,
    explain: () => ({ headline: 'Cancelled', meaning: UNCHANGED, next: [] }),
  },
  superseded: {
    label: 'Replaced',
    tone: 'plain',
    lasts: true,
    hasWritten: false,
    explain: () => ({
      headline: 'Replaced by a newer import',
      meaning: 'A newer import took its place, so this one was never applied.',
      next: ['openNewer'],
    }),
  },
};

export const ON_HOLD: Standing = { label: 'On hold', tone: 'warn' };

const QUEUED: Standing = { label: 'In the queue', tone: 'info' };

export const isHeld = ({ status, holds }: ImportEntryView): boolean =>
  status === 'planned' && holds.length > 0;

export function standingOf(entry: ImportEntryView): Standing {
  const { label, tone } =
    lastingSequelOf(entry) ??
    (isHeld(entry) ? ON_HOLD : entry.waitsFor ? QUEUED : STATUS_WORDS[entry.status]);
  return { label, tone };
}

export const hasWritten = ({ status }: ImportEntryView): boolean => STATUS_WORDS[status].hasWritten;

/** An undone import that is tried again speaks for itself. */
const lastingSequelOf = (entry: ImportEntryView): ReturnType<typeof sequelOf> =>
  hasWritten(entry) ? sequelOf(entry) : undefined;

export const OUTDATED_WORDS = {
  title: 'The catalog has changed since this preview was made',
  meaning:
    'Some of its old values may be out of date. If the outcome would differ, approving applies nothing and asks again.',
};

const AWAITING_TURN: Explanation = {
  headline: 'It waits for an earlier file',
  meaning: `This feed's files apply in the order in which they came. This one goes on when those before it are applied or cancelled. ${UNCHANGED}`,
  next: ['openEarlier', 'cancel'],
};

/** Where an import stands, and what to do next. */
export function explain(view: ImportView, showTime: ShowTime = timeInUtc): Explanation {
  const explanation =
    lastingSequelOf(view) ??
    (view.waitsFor ? AWAITING_TURN : STATUS_WORDS[view.status].explain(view, showTime));
  if (view.isOutdated) {
    const meaning = `It waits for approval. ${OUTDATED_WORDS.title}. ${OUTDATED_WORDS.meaning}`;
    return { ...explanation, meaning, next: ['compareAgain', ...explanation.next] };
  }
  if (view.owed)
    return {
      ...explanation,
      warning: OWED,
      next: [...explanation.next, 'dismiss'],
    };
  // An import in batches can be planned again, or be under way, with its first batches committed. Its
  // status alone would then say that the catalog has not changed.
  const hasBegun = !hasWritten(view) && view.batches.some(({ status }) => status === 'committed');
  return hasBegun ? { ...explanation, meaning: PARTLY_APPLIED } : explanation;
}
