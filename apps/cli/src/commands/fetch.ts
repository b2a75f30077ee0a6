import type { ImportView } from '@feedwright/client';
import { counted } from '@feedwright/words';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { EXIT } from '../exit-status';
import { carryOn } from '../flow/follow';
import { hostingFor, withFollowOptions, type FollowOptions } from '../flow/options';
import { shellWord, toned } from '../terminal/text';
import { examples } from './help';
import { parseTime } from './time';

interface FetchOptions extends FollowOptions {
  asOf?: string;
  idempotencyKey?: string;
  again?: boolean;
}

export function addFetchCommand(program: Command, cli: Cli): void {
  withFollowOptions(
    program
      .command('fetch')
      .description("pull new files from a feed's source now, and import them")
      .argument('<FEED>'),
  )
    .option(
      '--as-of <TIME>',
      'when the files were true (default: from the name or modification time)',
      parseTime,
    )
    .option('--idempotency-key <KEY>', 'repeating the command with this key gives the same import')
    .option('--again', 'take the last file even though it has been seen')
    .addHelpText('after', examples('fetch acme', 'fetch acme --yes --json', 'fetch acme --again'))
    .action((feed: string, options: FetchOptions) => fetchFeed(cli, feed, options));
}

async function fetchFeed(cli: Cli, feed: string, options: FetchOptions): Promise<void> {
  const { terminal } = cli;
  const { asOf, idempotencyKey, again } = options;
  const api = await cli.connect(hostingFor(options), { expectsFile: true });
  terminal.progress.show('Fetching');
  let fetched = await api.call('POST /v1/feeds/{feed}/fetch', { feed, asOf, idempotencyKey, again });
  const { message, failure } = fetched;
  if (!fetched.importId) return terminal.result({ id: null, status: 'nothing-new', message }, [message]);

  const views: ImportView[] = [];
  while (fetched.importId) {
    terminal.print([...(views.length > 0 ? [''] : []), fetched.message, '']);
    const view = await carryOn(cli, api, fetched.importId, options);
    if (!view) return;
    views.push(view);
    if (cli.exitStatus !== EXIT.done || fetched.queued === 0) break;
    fetched = await api.call('POST /v1/feeds/{feed}/fetch', { feed, queuedOnly: true });
  }

  if (failure) {
    terminal.note([toned('bad', failure)]);
    cli.exitStatus ||= EXIT.unsettled;
  }
  const { queued } = fetched;
  terminal.result(
    { ...views.at(-1), earlier: views.slice(0, -1), queued, sourceFailure: failure },
    queued > 0
      ? [
          '',
          `Queued behind it: ${counted(queued, 'file')}. "feedwright fetch ${shellWord(feed)}" or a server goes on with the queue.`,
        ]
      : [],
  );
}
