import type { Command } from 'commander';
import type { Cli } from '../cli';
import { EXIT, exitStatusOf } from '../exit-status';
import { followImport } from '../flow/follow';
import { hostingFor, withFollowOptions, type FollowOptions } from '../flow/options';
import { renderStanding } from '../render/import';
import { importCommand } from './arguments';
import { examples } from './help';

const PREVIEWED = {
  retry: 'carry on an import that failed, stopped halfway or was interrupted',
  undo: 'reverse an import with a new one, keeping later edits',
  repair: 'mend the differences that the reconciler found, with a new import',
  reread: "import an import's file again, under today's definition and lookups",
} as const;

export function addRecoverCommands(program: Command, cli: Cli): void {
  importCommand(program, 'cancel', 'stop an import; batches that have committed stay')
    .addHelpText('after', examples('cancel ID'))
    .action(async (id: string) => {
      const view = await (await cli.connect('writes')).call('POST /v1/imports/{id}/cancel', { id });
      cli.terminal.result(view, renderStanding(view));
      cli.exitStatus = view.status === 'cancelled' ? EXIT.done : exitStatusOf(view);
    });

  importCommand(program, 'dismiss', 'give up a rejected or failed import, which ends its alert')
    .addHelpText('after', examples('dismiss ID'))
    .action(async (id: string) => {
      const view = await (await cli.connect('writes')).call('POST /v1/imports/{id}/dismiss', { id });
      cli.terminal.result(view, [`Import ${view.id} is dismissed. Nothing of it is in the catalog.`]);
    });

  for (const name of ['retry', 'undo', 'repair', 'reread'] as const) {
    withFollowOptions(importCommand(program, name, PREVIEWED[name]))
      .addHelpText('after', examples(`${name} ID`, `${name} ID --yes`))
      .action(async (id: string, options: FollowOptions) => {
        const api = await cli.connect(hostingFor(options));
        const started = await api.call(`POST /v1/imports/{id}/${name}`, { id });
        await followImport(cli, api, started.id, options);
      });
  }

  importCommand(program, 'reconcile', 'compare the table with an applied import again')
    .addHelpText('after', examples('reconcile ID'))
    .action(async (id: string) => {
      const api = await cli.connect('reconciles');
      const { plan } = await api.call('POST /v1/imports/{id}/reconcile', { id });
      await followImport(cli, api, id, { approvedPlan: plan ?? undefined });
    });
}
