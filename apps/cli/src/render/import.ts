import {
  rowsInWords,
  type Counts,
  type Difference,
  type Family,
  type ImportEntryView,
  type ImportView,
} from '@feedwright/contracts';
import {
  correctionInWords,
  counted,
  countsInWords,
  explain,
  figure,
  isHeld,
  plannedParts,
  publishingInWords,
  standingOf,
} from '@feedwright/words';
import { moment, table, toned, TONES, type Line } from '../terminal/text';
import { renderFamilySample } from './families';
import { renderNextSteps } from './next-steps';
import { renderGroups, renderHold, renderHoldName, type Samples } from './plan';
import { renderProblemGroups } from './problems';
import { labelled, renderReading, renderRecordCounts } from './reading';
import { SAMPLE_CHARACTERS_MAX, showKey, showValue } from './values';

const DIFFERENCES_SHOWN_MAX = 10;
/** A file that names no time is as of the start of its upload. */
const UPLOAD_MS_USUAL = 60_000;

/** Leaves out the empty ones, and puts a blank line between the others. */
export const paragraphs = (...parts: Line[][]): Line[] =>
  parts.filter((part) => part.length > 0).flatMap((part, index) => (index > 0 ? ['', ...part] : part));

function sourceOf({ kind, fileName, feed, of }: ImportEntryView): string {
  if (kind === 'file') return `${fileName} for feed ${feed}${of ? `, correcting ${of}` : ''}`;
  if (kind === 'review') return `Accepted items of feed ${feed}`;
  return kind === 'override' ? 'An edit by hand' : `The ${kind} of import ${of}`;
}

/** What a preview shows of the plan's items. */
export interface Examples {
  /** By catalog. */
  samples: Record<string, Samples>;
  /** The first ones, if the import fills several catalogs. */
  families: Family[];
  /** They show every change. */
  areAll: boolean;
}

function renderPlan(view: ImportView, { samples, families, areAll }: Examples): Line[][] {
  const parts = plannedParts(view);
  if (parts.length === 0) return [[toned('strong', 'Plan'), `  ${tally(view)}`]];
  const rest = areAll ? [] : [toned('faint', `  "feedwright changes ${view.id}" lists them all`)];
  return [
    ...parts.map(({ catalog, counts, details }) => [
      toned('strong', parts.length > 1 ? `Plan for ${catalog}` : 'Plan'),
      ...renderGroups(counts, details, samples[catalog] ?? {}),
    ]),
    families.length > 0
      ? [toned('strong', 'Families'), ...families.flatMap(renderFamilySample), ...rest]
      : [],
  ];
}

/** What was read, and what the plan does. */
export function renderPreview(view: ImportView, examples: Examples): Line[] {
  const { reading, details, counts, sentBy, approvedBy } = view;
  const isDated = Math.abs(Date.parse(view.asOf) - Date.parse(view.receivedAt)) > UPLOAD_MS_USUAL;
  return paragraphs(
    [
      toned('strong', `${sourceOf(view)} → catalog ${view.catalog}, supplier ${view.supplier}`),
      ...labelled('Sent', `${moment(view.receivedAt)} by ${sentBy.name}`),
      ...labelled(
        view.effectiveAt ? 'Effective' : 'As of',
        isDated || view.effectiveAt ? moment(view.asOf) : '',
      ),
      ...labelled('Approved by', approvedBy?.name ?? ''),
      ...(reading ? renderReading(reading) : []),
      ...(view.kind === 'file' && (counts.records > 0 || view.plan) ? renderRecordCounts(counts) : []),
      ...labelled(
        'Corrections',
        ...view.corrections.map((fix, at) => `${at + 1}. ${correctionInWords(fix)}`),
      ),
      ...labelled('Same content as', details?.repeats ?? ''),
      ...labelled('Live checks', ...(details?.checks ?? [])),
    ],
    ...(view.plan ? renderPlan(view, examples) : []),
    renderProblemGroups(view.problemGroups),
    ...(details?.holds.map(renderHold) ?? view.holds.map((name) => [renderHoldName(name)])),
  );
}

export const tally = ({ counts, parts = {} }: Pick<ImportEntryView, 'counts' | 'parts'>): string =>
  [
    tallyOf(counts),
    ...Object.entries(parts).map(([catalog, planned]) => `${catalog}: ${tallyOf(planned)}`),
  ].join('; ');

function tallyOf(counts: Counts): string {
  const names = [
    'added',
    'changed',
    'reactivated',
    'renamed',
    'setAside',
    'deactivated',
    'deleted',
    'unchanged',
  ] as const;
  return countsInWords(counts, names).join(', ') || 'no items';
}

/** Runs of batches with the same fate read as one line. */
function renderBatches({ batches, reading }: ImportView): Line[] {
  return (['committed', 'failed', 'untried'] as const).flatMap((status) => {
    const run = batches.filter((batch) => batch.status === status);
    const [first] = run;
    if (!first) return [];
    const numbers =
      run.length > 1 ? `Batches ${first.number} to ${run.at(-1)?.number}` : `Batch ${first.number}`;
    const items = run.reduce((sum, batch) => sum + batch.items, 0);
    const firstRow = run.reduce((least, batch) => Math.min(least, batch.firstRow ?? Infinity), Infinity);
    const lastRow = run.reduce((most, batch) => Math.max(most, batch.lastRow ?? 0), 0);
    return [
      `  ${numbers} ${status}: ${counted(items, 'item')}${lastRow > 0 ? `, ${rowsInWords(firstRow, lastRow, reading?.sheets)}` : ''}`,
    ];
  });
}

const PRESENCES = {
  'row-missing': 'the row is missing',
  'should-be-active': 'should be active',
  'should-be-inactive': 'should be inactive',
  'should-be-deleted': 'should be deleted',
};

export function renderDifference({ catalog, key, presence, fields }: Difference): string {
  const shown = (value: string | null): string => showValue(value, SAMPLE_CHARACTERS_MAX);
  const values = fields.map(
    ({ field, expected, found }) => `${field} is ${shown(found)}, not ${shown(expected)}`,
  );
  return `  ${catalog ? `${catalog} ` : ''}${showKey(key)}  ${[...(presence ? [PRESENCES[presence]] : []), ...values].join('; ')}`;
}

/** Where the import stands, and what to type next. */
export function renderStanding(view: ImportView): Line[] {
  const { id, status, differenceCount, work } = view;
  const committed = status === 'applied' || status === 'reconciled';
  const { meaning, warning } = explain(view);
  const hidden = differenceCount - DIFFERENCES_SHOWN_MAX;
  return paragraphs(
    [
      toned(
        TONES[standingOf(view).tone],
        `Import ${id} is ${status}${committed ? `: ${tally(view.committed ?? view)}` : ''}.`,
      ),
      meaning,
      ...(warning ? [toned('warning', warning)] : []),
      ...(work?.lastError
        ? [`The ${work.step} failed ${counted(work.attempts, 'time')}: ${work.lastError}`]
        : []),
      ...(view.publishing ? [publishingInWords(view.publishing)] : []),
      ...(view.batches.length > 1 ? renderBatches(view) : []),
      ...view.differences.slice(0, DIFFERENCES_SHOWN_MAX).map(renderDifference),
      ...(hidden > 0 ? [`  and ${figure(hidden)} more, which "feedwright differences ${id}" lists`] : []),
    ],
    renderNextSteps(view),
  );
}

function statusOf(entry: ImportEntryView): string {
  const remark = isHeld(entry) ? 'held' : entry.undoneBy ? 'undone' : entry.repairedBy && 'repaired';
  return remark ? `${entry.status}, ${remark}` : entry.status;
}

export const renderImports = (imports: ImportEntryView[]): Line[] =>
  table(
    ['ID', 'RECEIVED', 'FEED', 'STATUS', 'PLAN', 'FILE'],
    imports.map((entry) => [
      entry.id,
      moment(entry.receivedAt),
      entry.feed ?? `(${entry.kind})`,
      statusOf(entry),
      entry.plan ? tally(entry.committed ?? entry) : '',
      entry.fileName ?? '',
    ]),
  );
