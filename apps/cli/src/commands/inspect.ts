import { extname } from 'node:path';
import type { ImportStatus } from '@feedwright/client';
import { HOLD_WORDS, namesIn, STATUS_WORDS } from '@feedwright/words';
import { Option, type Command } from 'commander';
import type { Cli } from '../cli';
import { wrongUsage } from '../failure';
import { saveFile } from '../files';
import { printChanges, type ChangeFilters } from '../flow/changes';
import { loadPreview } from '../flow/preview';
import { paragraphs, renderDifference, renderImports, renderStanding } from '../render/import';
import { GROUPS } from '../render/plan';
import { renderProblems } from '../render/problems';
import { PAGE_ITEMS, printList } from '../terminal/lists';
import { moment, table } from '../terminal/text';
import { importCommand, wholeNumber } from './arguments';
import { examples } from './help';

const IMPORTS_SHOWN = 100;

export function addInspectCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;

  program
    .command('imports')
    .description('list imports, newest first')
    .option('--feed <NAME>', 'of this feed')
    .option('--catalog <NAME>', 'into this catalog')
    .addOption(new Option('--status <STATUS>', 'with this status').choices(namesIn(STATUS_WORDS)))
    .option('--limit <N>', 'at most this many', wholeNumber(1), IMPORTS_SHOWN)
    .option('--after <CURSOR>', 'go on from an earlier list')
    .addHelpText('after', examples('imports --feed acme', 'imports --status planned --json'))
    .action(
      async (options: {
        feed?: string;
        catalog?: string;
        status?: ImportStatus;
        limit: number;
        after?: string;
      }) => {
        const page = await (await cli.connect('reads')).call('GET /v1/imports', options);
        const more = page.next === null ? [] : [`For older ones, add --after ${page.next}`];
        terminal.result(
          page,
          page.items.length > 0 ? [...renderImports(page.items), ...more] : ['No imports.'],
        );
      },
    );

  importCommand(program, 'show', "show an import's preview and where it stands")
    .addHelpText('after', examples('show ID', 'show ID --json'))
    .action(async (id: string) => {
      const api = await cli.connect('reads');
      const view = await api.call('GET /v1/imports/{id}', { id });
      terminal.result(view, paragraphs(await loadPreview(api, view, terminal), renderStanding(view)));
    });

  importCommand(program, 'changes', 'list the plan item by item, with old and new values')
    .option('--catalog <NAME>', 'one of the catalogs that the import fills')
    .addOption(new Option('--group <GROUP>', 'one group of the preview').choices(GROUPS))
    .option('--field <NAME>', 'the items on which this field changes')
    .option('--search <TEXT>', 'the items that match this text')
    .addOption(new Option('--hold <HOLD>', 'all items that this hold is about').choices(namesIn(HOLD_WORDS)))
    .addOption(
      new Option('--sort <ORDER>', '"move" puts the largest rise or fall first').choices(['file', 'move']),
    )
    .addOption(
      new Option('--family <KEY>', 'one item and all that belongs to it').conflicts([
        'catalog',
        'group',
        'field',
        'search',
      ]),
    )
    .addHelpText('after', examples('changes ID | less', 'changes ID --group changed --field price'))
    .action(async (id: string, filters: ChangeFilters) =>
      printChanges(await cli.connect('reads'), terminal, id, filters),
    );

  importCommand(program, 'problems', "list an import's problems, or save its bad rows")
    .option('--out <FILE>', 'save the bad rows with their reasons, as .csv or .xlsx')
    .addOption(new Option('--code <CODE>', 'with this code').conflicts('out'))
    .addOption(new Option('--field <NAME>', 'of this field').conflicts('out'))
    .addHelpText('after', examples('problems ID --field price', 'problems ID --out problems.xlsx'))
    .action(async (id: string, { out, ...filters }: { out?: string; code?: string; field?: string }) => {
      if (out !== undefined) return saveProblems(cli, id, out);
      const pages = (await cli.connect('reads')).pages('GET /v1/imports/{id}/problems', {
        id,
        ...filters,
        limit: PAGE_ITEMS,
      });
      await printList(terminal, pages, { render: renderProblems, whenEmpty: 'No problems.' });
    });

  importCommand(program, 'differences', 'list the stored rows that differ from an import')
    .addHelpText('after', examples('differences ID'))
    .action(async (id: string) => {
      const pages = (await cli.connect('reads')).pages('GET /v1/imports/{id}/differences', {
        id,
        limit: PAGE_ITEMS,
      });
      await printList(terminal, pages, {
        render: (items) => items.map(renderDifference),
        whenEmpty: 'No differences.',
      });
    });

  importCommand(program, 'timeline', "list an import's events, and who caused them")
    .addHelpText('after', examples('timeline ID'))
    .action(async (id: string) => {
      const timeline = await (await cli.connect('reads')).call('GET /v1/imports/{id}/timeline', { id });
      const rows = timeline.items.map(({ at, event }) => [
        moment(at),
        event.type,
        'actor' in event ? event.actor.name : '',
      ]);
      terminal.result(timeline, table(['AT', 'EVENT', 'BY'], rows));
    });
}

async function saveProblems(cli: Cli, id: string, file: string): Promise<void> {
  const format = extname(file).slice(1).toLowerCase();
  if (format !== 'csv' && format !== 'xlsx')
    throw wrongUsage('--out takes a name that ends in .csv or .xlsx.');
  const { body } = await (await cli.connect('reads')).download('GET /v1/imports/{id}/report', { id, format });
  await saveFile(file, body);
  cli.terminal.result({ file }, [`Wrote ${file}.`]);
}
