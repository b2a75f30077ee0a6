import { COPY_WORDS, counted } from '@feedwright/words';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { renderFeeds } from '../render/feeds';
import { paragraphs, renderImports } from '../render/import';
import { renderScheduled } from '../render/scheduled';
import { renderSubscribers } from '../render/subscribers';
import { toned } from '../terminal/text';
import { examples } from './help';

export function addStatusCommand(program: Command, cli: Cli): void {
  program
    .command('status')
    .description('one screen over all feeds and subscribers')
    .addHelpText('after', examples('status', 'status --json'))
    .action(async () => {
      const status = await (await cli.connect('reads')).call('GET /v1/status', {});
      const { copySince, feeds, needsAttention, scheduled, editsToReview, subscribers } = status;
      cli.terminal.result(
        status,
        paragraphs(
          copySince ? [toned('bad', `${COPY_WORDS.title}.`), COPY_WORDS.meaning, COPY_WORDS.advice] : [],
          renderFeeds(feeds),
          needsAttention.length > 0
            ? [toned('warning', 'These imports need a person:'), ...renderImports(needsAttention)]
            : [],
          editsToReview.map(
            ({ catalog, count }) =>
              `${counted(count, 'override')} to review: feedwright override list ${catalog} --supplier-changed`,
          ),
          renderScheduled(scheduled),
          subscribers.length > 0 ? renderSubscribers(subscribers) : [],
        ),
      );
    });
}
