import type { Command } from 'commander';
import type { Cli } from '../cli';
import { PAGE_ITEMS } from '../terminal/lists';
import { moment, shorten, table } from '../terminal/text';
import { examples } from './help';

const MESSAGE_CHARACTERS_MAX = 80;

export function addDeadLetterCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;
  const letters = program
    .command('dead-letters')
    .description('list, replay and discard messages that no service could read')
    .addHelpText('after', examples('dead-letters list', 'dead-letters replay 17'));

  letters
    .command('list', { isDefault: true })
    .description('list them, newest first')
    .addHelpText('after', examples('dead-letters list --json'))
    .action(async () => {
      const list = await (await cli.connect('reads')).call('GET /v1/dead-letters', { limit: PAGE_ITEMS });
      const rows = list.items.map(({ id, at, reason, message }) => [
        id,
        moment(at),
        reason,
        shorten(message, MESSAGE_CHARACTERS_MAX),
      ]);
      terminal.result(
        list,
        rows.length > 0 ? table(['ID', 'AT', 'REASON', 'MESSAGE'], rows) : ['No dead letters.'],
      );
    });

  letters
    .command('replay')
    .description('put a message back on the bus, such as after an upgrade')
    .argument('<ID>')
    .addHelpText('after', examples('dead-letters replay 17'))
    .action(async (id: string) => {
      await (await cli.connect('writes')).call('POST /v1/dead-letters/{id}/replay', { id });
      terminal.result({ id }, [`Message ${id} is back on the bus.`]);
    });

  letters
    .command('discard')
    .description('delete a message')
    .argument('<ID>')
    .addHelpText('after', examples('dead-letters discard 17'))
    .action(async (id: string) => {
      await (await cli.connect('reads')).call('DELETE /v1/dead-letters/{id}', { id });
      terminal.result({ id }, [`Discarded message ${id}.`]);
    });
}
