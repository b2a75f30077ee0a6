import type { ReviewItem } from '@feedwright/client';
import { counted, reasonInWords, wishInWords } from '@feedwright/words';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { EXIT } from '../exit-status';
import { wrongUsage } from '../failure';
import { followImport } from '../flow/follow';
import { hostingFor, withFollowOptions, type FollowOptions } from '../flow/options';
import { SAMPLE_CHARACTERS_MAX, showValue } from '../render/values';
import { PAGE_ITEMS, printList } from '../terminal/lists';
import { moment, table, type Line } from '../terminal/text';
import { JOINED_KEY_HELP } from './arguments';
import { examples } from './help';

const itemsOf = (keys: string[]): { key: string[] }[] | undefined =>
  keys.length > 0 ? keys.map((key) => ({ key: [key] })) : undefined;

export function addReviewCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;
  const review = program
    .command('review')
    .description('list, accept and dismiss the items that were set aside')
    .addHelpText(
      'after',
      examples('review list acme', 'review accept acme A-100', 'review dismiss acme A-200'),
    );
  const itemsCommand = (name: string, description: string): Command =>
    review
      .command(name)
      .description(description)
      .argument('<FEED>')
      .argument('[KEY...]', `the items, each with its family; ${JOINED_KEY_HELP} (default: all that wait)`);

  itemsCommand('list', "list them with the stored values and the supplier's")
    .option('--dismissed', 'the dismissed ones instead')
    .addHelpText('after', examples('review list acme', 'review list acme --dismissed'))
    .action(async (feed: string, keys: string[], { dismissed }: { dismissed?: boolean }) => {
      const api = await cli.connect('reads');
      const query = { feed, key: keys.length > 0 ? keys : undefined, dismissed, limit: PAGE_ITEMS };
      await printList(terminal, api.pages('GET /v1/feeds/{feed}/review', query), {
        render: renderReviewItems,
        whenEmpty: dismissed ? 'No item is dismissed.' : 'No item waits for a review.',
      });
    });

  withFollowOptions(itemsCommand('accept', "give them the supplier's values, in a new import"))
    .addHelpText('after', examples('review accept acme A-100 A-200', 'review accept acme --yes'))
    .action(async (feed: string, keys: string[], options: FollowOptions) => {
      const api = await cli.connect(hostingFor(options));
      const { id } = await api.call('POST /v1/feeds/{feed}/review/accept', { feed, items: itemsOf(keys) });
      await followImport(cli, api, id, options);
    });

  itemsCommand('dismiss', "decline the supplier's values, for as long as the supplier repeats them")
    .option('-y, --yes', 'dismiss all without asking')
    .addHelpText('after', examples('review dismiss acme A-100', 'review dismiss acme --yes'))
    .action(async (feed: string, keys: string[], { yes }: { yes?: boolean }) => {
      const api = await cli.connect('reads');
      if (keys.length === 0 && !yes) {
        if (!terminal.interactive) throw wrongUsage('Name the items, or add --yes to dismiss all that wait.');
        const answer = await terminal.ask(`Dismiss every item that waits for ${feed}? [y/N] `, cli.signal);
        if (!/^y(es)?$/i.test(answer)) return void (cli.exitStatus = EXIT.failed);
      }
      const result = await api.call('POST /v1/feeds/{feed}/review/dismiss', { feed, items: itemsOf(keys) });
      terminal.result(result, [`Dismissed ${counted(result.dismissed, 'item')}.`]);
    });
}

/** A row for each field. The key is printed as the commands take it. */
function renderReviewItems(items: ReviewItem[]): Line[] {
  const shown = (value: string | null): string => showValue(value, SAMPLE_CHARACTERS_MAX);
  const rows = items.flatMap((item) => {
    const wish = wishInWords(item);
    const changes = [
      ...(wish ? [['', '', wish.toLowerCase()]] : []),
      ...item.fields.map(({ field, stored, supplied }) => [field, shown(stored), shown(supplied)]),
    ];
    const key = showValue(Object.values(item.key).join(','));
    return changes.map((change, place) =>
      place === 0
        ? [item.catalog, key, ...change, reasonInWords(item), moment(item.since)]
        : ['', '', ...change],
    );
  });
  return table(['CATALOG', 'KEY', 'FIELD', 'STORED', 'SUPPLIER', 'REASON', 'SINCE'], rows);
}
