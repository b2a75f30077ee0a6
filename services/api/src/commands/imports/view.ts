import { may, tokenOf } from '@feedwright/access';
import { BlobUnreadable, readJson } from '@feedwright/blobs';
import {
  isPlanOutdated,
  readBatches,
  readPlanDetails,
  readPlanProblems,
  readPublishing,
} from '@feedwright/catalog';
import {
  onSheet,
  Refusal,
  SHOWN_MAX,
  type BlobRef,
  type ChosenItem,
  type Correction,
  type Difference,
  type ImportView,
  type Problem,
  type ProblemGroup,
} from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { isOwed, standingOf, type ImportState } from '@feedwright/journal';
import { shownReading } from '@feedwright/offers';
import { readReport } from '@feedwright/reading';
import type { Context } from '../command';
import { problemFor, progressFor } from './causes';
import { findStream } from './find';
import { entryOf, progressOf } from './standing';

type Viewer = Pick<Context, 'database' | 'blobs' | 'caller'>;

export async function viewImport(context: Viewer, id: string): Promise<ImportView> {
  const { database, blobs, caller } = context;
  const { state, stream } = await findStream(context, id);
  const { source, plan, difference } = state;
  // Plans, differences and corrections may quote what the catalog holds.
  const seesCatalog = may(caller, 'read');

  const standing = await standingOf(database, state);
  const details = plan && (await ifKept(readPlanDetails(database, plan.id)));
  const listIn = async <Entry>(blob: BlobRef | undefined): Promise<Entry[]> =>
    (seesCatalog && blob && (await ifKept(readJson<Entry[]>(blobs, blob)))) || [];
  const differences = await listIn<Difference>(difference?.differences);
  const corrections = await listIn<Correction>(source.kind === 'file' ? source.corrections : undefined);
  const findings = await findingsOf(context, state, details?.problemGroups);
  const problemGroups =
    details?.problemGroups.map(({ count, first }) => ({
      count,
      first: onSheet(first, findings.reading?.sheets),
    })) ?? [];
  return {
    ...(await entryOf(database, standing)),
    ...progressFor(caller, progressOf(standing)),
    ...findings,
    file: source.kind === 'file' ? { bytes: source.file.bytes, sha256: source.sha256 } : null,
    isMerge: source.kind === 'file' && source.merge !== undefined,
    correctionCount: corrections.length,
    corrections: corrections.slice(0, SHOWN_MAX),
    details: seesCatalog && details ? { ...details, problemGroups } : null,
    setAside: { holds: state.setAside?.holds ?? [], items: await listIn<ChosenItem>(state.setAside?.items) },
    batches: (await ifKept(readBatches(database, state))) ?? [],
    publishing: seesCatalog && state.batches.committed > 0 ? await readPublishing(database, id) : null,
    rowsChecked: state.rowsChecked ?? null,
    differenceCount: difference?.items ?? 0,
    differences: differences.slice(0, SHOWN_MAX),
    staleCount: state.stale.times,
    isOutdated: seesCatalog && (await isOutdated(database, state)),
    supersededBy: state.supersededBy ?? null,
    approvalEndsAt: await earlyEndOfApproval(context, state),
    owed: await isOwed(database, state),
    actions: stream.flatMap(({ at, event }) =>
      'actor' in event ? [{ type: event.type, at, actor: event.actor }] : [],
    ),
  };
}

async function earlyEndOfApproval(
  { database }: Viewer,
  { status, approval, asOf }: ImportState,
): Promise<string | null> {
  const token = status === 'scheduled' && approval ? await tokenOf(database, approval) : undefined;
  return token && Date.parse(token.expiresAt) <= Date.parse(asOf) ? token.expiresAt : null;
}

export const isOutdated = async (db: Queryable, { status, plan }: ImportState): Promise<boolean> =>
  status === 'planned' && plan !== undefined && isPlanOutdated(db, plan.id);

/** In the order of the full list: why it failed, the file's problems, then those against the live table. */
async function findingsOf(
  { database, blobs, caller }: Viewer,
  { failure = [], plan, ...state }: ImportState,
  planGroups: ProblemGroup[] = [],
): Promise<Pick<ImportView, 'problems' | 'problemCount' | 'problemGroups' | 'reading' | 'ignoredRows'>> {
  const report = state.report && (await ifKept(readReport(blobs, state.report)));
  const planProblems =
    plan && planGroups.length > 0
      ? (await readPlanProblems(database, plan.id, { limit: SHOWN_MAX })).items
      : [];
  const problemGroups = [
    ...failure.map((first) => ({ count: 1, first })),
    ...(report?.groups ?? []),
    ...planGroups,
  ];
  const shown = (found: Problem): Problem => onSheet(problemFor(caller, found), report?.reading?.sheets);
  return {
    problems: [...failure, ...(report?.first ?? []), ...planProblems].slice(0, SHOWN_MAX).map(shown),
    problemCount: problemGroups.reduce((sum, { count }) => sum + count, 0),
    problemGroups: problemGroups.map(({ count, first }) => ({ count, first: shown(first) })),
    reading: report?.reading ? shownReading(report.reading, state.source) : null,
    ignoredRows: report?.ignored ?? {},
  };
}

/** An import keeps its address after retention, or damage, has taken its files or its plan. */
async function ifKept<Part>(part: Promise<Part>): Promise<Part | undefined> {
  try {
    return await part;
  } catch (error) {
    if (error instanceof BlobUnreadable || error instanceof Refusal) return undefined;
    throw error;
  }
}
