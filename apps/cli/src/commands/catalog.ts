import { placeInWords } from '@feedwright/contracts';
import { extname } from 'node:path';
import type { Client, TracedEntry } from '@feedwright/client';
import { fateOf } from '@feedwright/words';
import { Option, type Command } from 'commander';
import type { Cli } from '../cli';
import { wrongUsage } from '../failure';
import { saveFile } from '../files';
import { renderOffers, renderWinner } from '../render/offers';
import { showFieldChange } from '../render/values';
import { PAGE_ITEMS, printDownload, printJsonLines, printList } from '../terminal/lists';
import { moment, toned, type Line } from '../terminal/text';
import { KEY_HELP, someOf } from './arguments';
import { examples } from './help';

const FORMATS = ['csv', 'xlsx', 'jsonl'] as const;
const EVENT_TYPES = ['item', 'import', 'alert'] as const;

interface ExportOptions {
  format?: (typeof FORMATS)[number];
  all?: boolean;
  supplier?: string;
  search?: string;
  out?: string;
  cursorOut?: string;
}

interface HistoryOptions {
  supplier: string;
  field?: string;
  current?: boolean;
}

interface EventOptions {
  after?: string;
  follow?: boolean;
  type?: (typeof EVENT_TYPES)[number][];
}

export function addCatalogCommands(program: Command, cli: Cli): void {
  program
    .command('export')
    .description("print a consistent snapshot of a catalog's items")
    .argument('<CATALOG>')
    .addOption(
      new Option('--format <FORMAT>', 'default: by the name after --out, or else csv').choices(FORMATS),
    )
    .option('--all', 'inactive items too')
    .option('--supplier <NAME>', "only this supplier's items")
    .option('--search <WORDS>', 'only items with all these words in their key or texts')
    .option('--out <FILE>', 'write to this file')
    .option('--cursor-out <FILE>', 'save the cursor from which "events --after" goes on with no gap')
    .addHelpText(
      'after',
      examples(
        'export products --out products.xlsx',
        'export products --supplier acme --search "oak desk"',
        'export products --format jsonl --cursor-out cursor.txt > products.jsonl',
      ),
    )
    .action((catalog: string, options: ExportOptions) => exportCatalog(cli, catalog, options));

  program
    .command('events')
    .description("print a catalog's change events, one CloudEvent a line")
    .argument('<CATALOG>')
    .option('--after <CURSOR>', 'go on from an event or an export')
    .option('--follow', 'keep printing new ones until interrupted')
    .option('--type <TYPE,...>', `${EVENT_TYPES.join(', ')} (default: item)`, someOf(EVENT_TYPES))
    .addHelpText('after', examples('events products', 'events products --after "$(cat cursor.txt)" --follow'))
    .action(async (catalog: string, options: EventOptions) => {
      const { body } = await (
        await cli.connect('reads')
      ).download('GET /v1/catalogs/{catalog}/events', { catalog, ...options });
      try {
        await printJsonLines(cli.terminal, body);
      } catch (error) {
        if (!(options.follow && cli.signal.aborted)) throw error;
        cli.terminal.result({ items: [] }, []);
      }
    });

  program
    .command('history')
    .description('show which file and row, or who, set the values of an item')
    .argument('<CATALOG>')
    .argument('<KEY...>', KEY_HELP)
    .requiredOption('--supplier <NAME>', 'whose item it is')
    .option('--field <NAME>', 'only what happened to this field')
    .option('--current', 'only the changes that gave it its present values')
    .addHelpText(
      'after',
      examples(
        'history products A-100 --supplier acme',
        'history sizes A-100 XL --supplier acme',
        'history --supplier acme -- products -A7',
      ),
    )
    .action(async (catalog: string, key: string[], { supplier, ...filter }: HistoryOptions) => {
      const api = await cli.connect('reads');
      const item = { catalog, supplier, key };
      if (!cli.terminal.json) await printOffers(cli, api, item);
      await printList(
        cli.terminal,
        api.pages('GET /v1/catalogs/{catalog}/history', { ...item, ...filter, limit: PAGE_ITEMS }),
        {
          render: (items) => items.flatMap(renderEntry),
          whenEmpty: 'No history. Check the key and the supplier.',
        },
      );
    });
}

/** Nothing, unless the item is merged from offers. */
async function printOffers(
  { terminal }: Cli,
  api: Client,
  item: { catalog: string; supplier: string; key: string[] },
): Promise<void> {
  const { items, mergedBy = [] } = await api.call('GET /v1/catalogs/{catalog}/history', {
    ...item,
    limit: 1,
  });
  for (const feed of items.length > 0 ? mergedBy : []) {
    // A feed that cannot merge just now must not hide the history.
    const lines = await api
      .call('GET /v1/feeds/{feed}/offers', { feed, key: item.key })
      .then(renderOffers, ({ message }: Error) => [toned('warning', message)]);
    terminal.print([toned('strong', `Offers now (feed ${feed})`), ...lines, '']);
  }
}

async function exportCatalog(
  cli: Cli,
  catalog: string,
  { format: wanted, out, cursorOut, ...filter }: ExportOptions,
): Promise<void> {
  const { terminal } = cli;
  const asDocument = terminal.json && out === undefined;
  const named = FORMATS.find((format) => extname(out ?? '').toLowerCase() === `.${format}`);
  const format = wanted ?? named ?? (asDocument ? 'jsonl' : 'csv');
  if (asDocument && format !== 'jsonl') throw wrongUsage(`With --json, ${format} needs --out FILE.`);
  if (format === 'xlsx' && out === undefined && terminal.stdout.isTerminal)
    throw wrongUsage('A workbook needs --out FILE.xlsx.');

  const api = await cli.connect('reads');
  terminal.progress.show('Exporting');
  const { body, cursor } = await api.download('GET /v1/catalogs/{catalog}/export', {
    catalog,
    format,
    ...filter,
  });
  if (out !== undefined) await saveFile(out, body);
  else await (asDocument ? printJsonLines : printDownload)(terminal, body);
  // A cursor beside half a snapshot would hide the other half for ever.
  if (cursorOut !== undefined && !terminal.stdout.closed) await saveFile(cursorOut, [`${cursor}\n`]);
  if (out !== undefined) terminal.result({ file: out, cursor }, [`Wrote ${out}.`]);
}

function renderEntry({
  at,
  version,
  kind,
  returned,
  renamedFrom,
  source,
  fileName,
  row,
  sheet,
  feed,
  actor,
  approvedBy,
  importId,
  fields,
  merge,
}: TracedEntry): Line[] {
  const file = `${fileName}${row === null ? '' : `, ${placeInWords({ row, sheet })}`}`;
  const origins = {
    file: `${merge ? `a merge of ${merge.catalog}` : file} (feed ${feed})`,
    override: renamedFrom ? 'hand' : 'an override',
    undo: 'an undo',
    repair: 'a repair',
    review: 'a review of set-aside items',
    outside: 'a write to the table',
    definition: 'a change of the definition',
  };
  const people = [`by ${actor}`, approvedBy && `approved by ${approvedBy}`, importId && `import ${importId}`];
  return [
    toned(
      'strong',
      `${moment(at)}  version ${version}, ${returned ? 'listed again' : fateOf({ kind, renamedFrom })} by ${origins[source]}`,
    ),
    toned('faint', `    ${people.filter(Boolean).join(', ')}`),
    ...renderWinner(merge),
    ...fields.map((change) => `    ${showFieldChange(change, kind)}`),
  ];
}
