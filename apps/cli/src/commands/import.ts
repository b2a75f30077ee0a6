import { ApiError } from '@feedwright/client';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { EXIT } from '../exit-status';
import { asFailure, reportFailure } from '../failure';
import { openInput } from '../files';
import { followImport, reportBreak } from '../flow/follow';
import { hostingFor, withApprovalOptions, withFollowOptions, type FollowOptions } from '../flow/options';
import { renderNextSteps, renderSteps } from '../render/next-steps';
import { shellWord } from '../terminal/text';
import { importCommand, JOINED_KEY_HELP, repeated } from './arguments';
import { examples } from './help';
import { parseEffective, parseTime } from './time';

const CONFLICT = 409;

interface ImportOptions extends FollowOptions {
  feed: string;
  asOf?: string;
  effective?: string;
  idempotencyKey?: string;
}

interface ApproveOptions extends FollowOptions {
  plan: string;
  leaveOut?: string[];
  effective?: string;
}

const EFFECTIVE = 'approve now, and apply at this time: 2027-04-01T00:00+02:00';

export function addImportCommands(program: Command, cli: Cli): void {
  withFollowOptions(
    program
      .command('import')
      .description('preview a file, then apply it and check the result')
      .argument('<FILE>', "the supplier's file, or - for standard input")
      .requiredOption('--feed <NAME>', 'the feed that describes it'),
  )
    .option(
      '--as-of <TIME>',
      'when the file was true: 2027-03-04 or 2027-03-04T09:30Z (default: now)',
      parseTime,
    )
    .option('--effective <TIME>', EFFECTIVE, parseEffective)
    .option('--idempotency-key <KEY>', 'repeating the command with this key gives the same import')
    .addHelpText(
      'after',
      examples(
        'import prices.xlsx --feed acme',
        'import prices.csv --feed acme --yes --json',
        'import prices.csv --feed acme --yes --confirm mass-deactivation',
        'import april.csv --feed acme --yes --effective 2027-04-01T00:00+02:00',
      ),
    )
    .action((path: string, options: ImportOptions) => importFile(cli, path, options));

  withApprovalOptions(
    importCommand(program, 'approve', 'apply a plan that has been previewed').requiredOption(
      '--plan <HASH>',
      'the plan, as its preview names it',
    ),
  )
    .option('--effective <TIME>', `${EFFECTIVE}, or "now" for one that is scheduled`, parseEffective)
    .option('--leave-out <KEY>', `set this item aside; may be repeated (${JOINED_KEY_HELP})`, repeated)
    .addHelpText(
      'after',
      examples(
        'approve ID --plan HASH',
        'approve ID --plan HASH --confirm value-jump',
        'approve ID --plan HASH --effective 2027-04-01T00:00Z',
        'approve ID --plan HASH --set-aside value-jump',
        'approve ID --plan HASH --leave-out A-100 --leave-out A-200',
      ),
    )
    .action((id: string, options: ApproveOptions) => approve(cli, id, options));
}

async function importFile(cli: Cli, path: string, options: ImportOptions): Promise<void> {
  const { feed, asOf, effective, idempotencyKey } = options;
  const upload = await openInput(path, cli.terminal.progress);
  const api = await cli.connect(hostingFor(options), { expectsFile: true });
  let id;
  try {
    ({ id } = await api.call('POST /v1/feeds/{feed}/imports', {
      feed,
      asOf,
      effective,
      idempotencyKey,
      ...upload,
    }));
  } catch (error) {
    if (!leavesDoubt(error)) throw error;
    const advice = renderSteps([
      ['Only a file that arrived whole starts an import. To look', `imports --feed ${shellWord(feed)}`],
    ]);
    cli.exitStatus = reportFailure(cli.terminal, asFailure(error), { advice });
    return;
  }
  await followImport(cli, api, id, options);
}

const leavesDoubt = (error: unknown): boolean => asFailure(error).exitStatus !== EXIT.failed;

async function approve(cli: Cli, id: string, options: ApproveOptions): Promise<void> {
  const { plan, confirm, setAside, effective } = options;
  const leaveOut = options.leaveOut?.map((key) => ({ key: [key] }));
  const api = await cli.connect(hostingFor(options));
  try {
    await api.call('POST /v1/imports/{id}/approve', { id, plan, confirm, setAside, leaveOut, effective });
  } catch (error) {
    if (leavesDoubt(error)) return reportBreak(cli, id, error);
    if (!(error instanceof ApiError && error.status === CONFLICT)) throw error;
    const view = await api.call('GET /v1/imports/{id}', { id });
    cli.exitStatus = reportFailure(cli.terminal, asFailure(error), {
      about: view,
      advice: renderNextSteps(view),
    });
    return;
  }
  await followImport(cli, api, id, {
    ...options,
    approvedPlan: plan,
    approvedRest: Boolean(setAside ?? leaveOut),
  });
}
