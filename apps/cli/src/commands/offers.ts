import { counted, keyInWords } from '@feedwright/words';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { renderOffers } from '../render/offers';
import { PAGE_ITEMS, printList } from '../terminal/lists';
import { examples } from './help';

export function addOffersCommand(program: Command, cli: Cli): void {
  program
    .command('offers')
    .description("show a merged product's offers side by side, or list the offers that have no key")
    .argument('<FEED>', 'a feed whose source is a catalog')
    .argument('[KEY...]', 'the product: one argument for each field of the key')
    .addHelpText('after', examples('offers best 4006381333931', 'offers best'))
    .action(async (feed: string, key: string[]) => {
      const { terminal } = cli;
      const api = await cli.connect('reads');
      if (key.length > 0) {
        const answer = await api.call('GET /v1/feeds/{feed}/offers', { feed, key });
        return terminal.result(answer, renderOffers(answer));
      }
      const { count } = await api.call('GET /v1/feeds/{feed}/keyless-offers', { feed, limit: 1 });
      if (count > 0) terminal.print([`With no key, and so in no product: ${counted(count, 'offer')}.`]);
      await printList(
        terminal,
        api.pages('GET /v1/feeds/{feed}/keyless-offers', { feed, limit: PAGE_ITEMS }),
        {
          render: (items) =>
            items.map((offer) => `${offer.supplier}  ${keyInWords(offer.key)}  ${offer.reason}`),
          whenEmpty: 'Every merged offer has a key.',
        },
      );
    });
}
