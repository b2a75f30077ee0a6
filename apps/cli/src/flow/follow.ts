import {
  ApiError,
  type Client,
  type ImportProgress,
  type ImportStatus,
  type ImportView,
} from '@feedwright/client';
import { messageOf } from '@feedwright/runtime';
import type { Cli } from '../cli';
import { EXIT, exitStatusOf } from '../exit-status';
import { asFailure, Failure, reportFailure } from '../failure';
import { paragraphs, renderStanding } from '../render/import';
import { renderSteps } from '../render/next-steps';
import { toned } from '../terminal/text';
import { askConsent } from './consent';
import type { FollowOptions } from './options';
import { loadPreview } from './preview';
import { finishEarlierImports, waitForRest } from './wait';

/** A catalog that is written to all the time could otherwise keep a command going for ever. */
const APPROVALS_MAX = 5;

const STOPPED: ImportStatus[] = ['rejected', 'failed', 'partial', 'unresolved'];
const OVERTAKEN = ['plan.stale', 'import.wrong_status'];

const NEEDS_SERVER =
  'It is applied on time only while "feedwright serve" runs. Otherwise the first import or fetch after its time applies it.';

export interface Following extends FollowOptions {
  /** The plan that the user has seen and approved already. Any other is shown and left waiting. */
  approvedPlan?: string;
  /** Only the rest of it was approved, which is a new plan in any case. */
  approvedRest?: boolean;
}

/** Takes an import as far as the options and the user allow, reports where it stands and sets the exit status. */
export async function followImport(cli: Cli, api: Client, id: string, options: Following): Promise<void> {
  const view = await carryOn(cli, api, id, options);
  if (view) cli.terminal.result(view, []);
}

/** `followImport` without the JSON document, for a command that follows several. Nothing if it broke off. */
export async function carryOn(
  cli: Cli,
  api: Client,
  id: string,
  options: Following,
): Promise<ImportView | undefined> {
  const { terminal } = cli;
  try {
    const shownPlan = await decideAndWait(cli, api, id, options);
    const view = await api.call('GET /v1/imports/{id}', { id });
    // Problems that arise while applying are part of the preview, so a stopped import gets it again.
    const seen = view.plan === shownPlan && !STOPPED.includes(view.status);
    terminal.print(paragraphs(seen ? [] : await loadPreview(api, view, terminal), renderStanding(view)));
    cli.exitStatus = exitStatusOf(view);
    if (cli.hosted && view.status === 'scheduled') terminal.note([toned('warning', NEEDS_SERVER)]);
    if (cli.hosted && options.until !== 'applied') {
      const warnings = await finishEarlierImports(cli, api).catch(() => []);
      terminal.note(warnings.map((warning) => toned('warning', warning)));
    }
    return view;
  } catch (error) {
    await reportBreak(cli, id, error);
    return undefined;
  }
}

/** Gives the plan that the user has seen, if any. */
async function decideAndWait(
  cli: Cli,
  api: Client,
  id: string,
  options: Following,
): Promise<string | undefined> {
  const { yes, confirm = [], setAside = [], until = 'reconciled', approvedPlan } = options;
  const { terminal } = cli;
  let decidedPlan = approvedPlan;
  let shownPlan = approvedPlan;

  for (let approvals = 0; ; approvals++) {
    let current: ImportProgress = await waitForRest(cli, api, id, until);
    if (current.status !== 'planned') return shownPlan;
    if (decidedPlan && decidedPlan !== current.plan && !options.approvedRest) {
      terminal.note([
        toned(
          'warning',
          'The catalog or the definition changed after the preview, so the plan is a new one.',
        ),
      ]);
    }
    if (approvedPlan || approvals === APPROVALS_MAX) return shownPlan;
    if (current.holds.some((hold) => setAside.includes(hold))) {
      const view = await api.call('GET /v1/imports/{id}', { id });
      const { holds, items } = view.setAside;
      const choice = { id, plan: current.plan ?? '', holds: [...holds, ...setAside], items };
      if (!(await isAllowed(cli, api.call('POST /v1/imports/{id}/set-aside', choice)))) return shownPlan;
      continue;
    }
    const unconfirmed = (): ImportProgress['holds'] =>
      current.holds.filter((hold) => !confirm.includes(hold));

    if (!yes && terminal.interactive) {
      const view = await api.call('GET /v1/imports/{id}', { id });
      if (view.status !== 'planned') continue;
      terminal.print([...(await loadPreview(api, view, terminal)), '']);
      current = view;
      shownPlan = view.plan ?? undefined;
      const agreed = await askConsent(cli, unconfirmed(), view);
      terminal.print(['']);
      if (!agreed) return shownPlan;
    } else if (!yes || unconfirmed().length > 0) return shownPlan;

    decidedPlan = current.plan ?? '';
    const approval = { id, plan: decidedPlan, confirm: current.holds };
    if (!(await isAllowed(cli, api.call('POST /v1/imports/{id}/approve', approval)))) return shownPlan;
  }
}

/** A decision that comes too late is no failure: the import is simply looked at again. */
async function isAllowed({ terminal }: Cli, decision: Promise<unknown>): Promise<boolean> {
  try {
    await decision;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (OVERTAKEN.includes(error.code)) return true;
    if (error.code !== 'access.forbidden') throw error;
    terminal.note([toned('warning', `${error.message} Someone else has to approve this plan.`)]);
    return false;
  }
  return true;
}

/** After Ctrl-C or a lost server: says what is known of the import. It may well have changed the catalog. */
export async function reportBreak(cli: Cli, id: string, error: unknown): Promise<void> {
  const { terminal, signal, hosted } = cli;
  terminal.progress.show('Stopping');
  const api = await cli.halt();
  const view = await api?.call('GET /v1/imports/{id}', { id }).catch(() => undefined);
  const failure = signal.aborted
    ? asFailure(signal.reason)
    : new Failure(asFailure(error).code, messageOf(error), EXIT.unsettled);
  if (!view) {
    const advice = renderSteps([[`To learn where import ${id} stands`, `show ${id}`]]);
    cli.exitStatus = reportFailure(terminal, failure, { about: { id }, advice });
    return;
  }
  const goesOn = hosted
    ? 'The next command that imports, or a server, carries it on.'
    : 'The server carries it on.';
  const advice = paragraphs(renderStanding(view), view.work ? [goesOn] : []);
  cli.exitStatus = reportFailure(terminal, failure, { about: view, advice });
}
