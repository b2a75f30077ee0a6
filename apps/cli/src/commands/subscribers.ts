import type { Command } from 'commander';
import type { Cli } from '../cli';
import { wrongUsage } from '../failure';
import { renderSubscribers } from '../render/subscribers';
import { examples } from './help';

export function addSubscriberCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;
  const subscribers = program
    .command('subscribers')
    .description('list subscribers, send them events again, or a snapshot')
    .addHelpText(
      'after',
      examples('subscribers list', 'subscribers replay search', 'subscribers snapshot search'),
    );

  subscribers
    .command('list', { isDefault: true })
    .description('list them, each with its lag')
    .addHelpText('after', examples('subscribers list --json'))
    .action(async () => {
      const list = await (await cli.connect('reads')).call('GET /v1/subscribers', {});
      terminal.result(list, list.items.length > 0 ? renderSubscribers(list.items) : ['No subscribers.']);
    });

  subscribers
    .command('replay')
    .description('send a subscriber its events again')
    .argument('<NAME>')
    .option('--after <CURSOR>', 'from here (default: all that is retained)')
    .addHelpText('after', examples('subscribers replay search --after CURSOR'))
    .action(async (subscriber: string, { after }: { after?: string }) => {
      await (
        await cli.connect('writes')
      ).call('POST /v1/subscribers/{subscriber}/replay', { subscriber, after });
      terminal.result({ subscriber }, [
        `${subscriber} gets its events again. "feedwright subscribers list" shows how far it is.`,
      ]);
    });

  subscribers
    .command('snapshot')
    .description('send every item, and go on from there with no gap')
    .argument('[NAME]')
    .option('--catalog <NAME>', "instead of a subscriber: to this catalog's own topic")
    .addHelpText('after', examples('subscribers snapshot search', 'subscribers snapshot --catalog products'))
    .action(async (subscriber: string | undefined, { catalog }: { catalog?: string }) => {
      if (!subscriber === !catalog) throw wrongUsage("Give either a subscriber's name or --catalog.");
      const api = await cli.connect('writes');
      if (subscriber) await api.call('POST /v1/subscribers/{subscriber}/snapshot', { subscriber });
      if (catalog) await api.call('POST /v1/catalogs/{catalog}/snapshot', { catalog });
      terminal.result({ subscriber, catalog }, [
        'The snapshot is on its way. "feedwright subscribers list" shows when it has arrived.',
      ]);
    });

  subscribers
    .command('remove')
    .description('stop sending to a subscriber, and forget its cursor')
    .argument('<NAME>')
    .addHelpText('after', examples('subscribers remove search'))
    .action(async (subscriber: string) => {
      await (await cli.connect('reads')).call('DELETE /v1/subscribers/{subscriber}', { subscriber });
      terminal.result({ subscriber }, [`Removed ${subscriber}.`]);
    });
}
