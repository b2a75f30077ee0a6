import { ApiError } from '@feedwright/client';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { asFailure, reportFailure } from '../failure';
import { openInput } from '../files';
import { followImport } from '../flow/follow';
import { hostingFor, withApprovalOptions, withFollowOptions, type FollowOptions } from '../flow/options';
import { renderNextSteps } from '../render/next-steps';
import { importCommand } from './arguments';
import { examples } from './help';
import { parseTime } from './time';

const CONFLICT = 409;

interface ImportOptions extends FollowOptions {
  feed: string;
  asOf?: string;
  idempotencyKey?: string;
}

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
    .option('--idempotency-key <KEY>', 'repeating the command with this key gives the same import')
    .addHelpText(
      'after',
      examples(
        'import prices.xlsx --feed acme',
        'import prices.csv --feed acme --yes --json',
        'import prices.csv --feed acme --yes --confirm mass-deactivation',
      ),
    )
    .action(async (path: string, options: ImportOptions) => {
      const { feed, asOf, idempotencyKey } = options;
      const { fileBytes, upload } = await openInput(path, cli.terminal.progress);
      const api = await cli.connect(hostingFor(options), fileBytes);
      const { id } = await api.call('POST /v1/feeds/{feed}/imports', {
        feed,
        asOf,
        idempotencyKey,
        ...upload,
      });
      await followImport(cli, api, id, options);
    });

  withApprovalOptions(
    importCommand(program, 'approve', 'apply a plan that has been previewed').requiredOption(
      '--plan <HASH>',
      'the plan, as its preview names it',
    ),
  )
    .addHelpText('after', examples('approve ID --plan HASH', 'approve ID --plan HASH --confirm value-jump'))
    .action((id: string, options: FollowOptions & { plan: string }) => approve(cli, id, options));
}

async function approve(cli: Cli, id: string, options: FollowOptions & { plan: string }): Promise<void> {
  const { plan, confirm } = options;
  const api = await cli.connect(hostingFor(options));
  try {
    await api.call('POST /v1/imports/{id}/approve', { id, plan, confirm });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === CONFLICT)) throw error;
    const view = await api.call('GET /v1/imports/{id}', { id });
    cli.exitStatus = reportFailure(cli.terminal, asFailure(error), {
      about: view,
      advice: renderNextSteps(view),
    });
    return;
  }
  await followImport(cli, api, id, { ...options, approvedPlan: plan });
}
