import type { Correction } from '@feedwright/client';
import { messageOf } from '@feedwright/runtime';
import { InvalidArgumentError, type Command } from 'commander';
import type { Cli } from '../cli';
import { wrongUsage } from '../failure';
import { readText } from '../files';
import { followImport } from '../flow/follow';
import { hostingFor, withFollowOptions, type FollowOptions } from '../flow/options';
import { importCommand, wholeNumber } from './arguments';
import { examples } from './help';

interface CorrectOptions extends FollowOptions {
  cell?: Correction[];
  alike?: Correction[];
  exclude?: number[];
  withdraw?: number[];
  remember?: boolean;
  sheet?: string;
  reason?: string;
  from?: string;
}

function parseCell(text: string, earlier: Correction[] = []): Correction[] {
  const [, row, field, value = ''] = /^(\d+):([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!field) throw new InvalidArgumentError('Write ROW:FIELD=VALUE, such as 12:price=19.90.');
  return [...earlier, { kind: 'cell', row: Number(row), field, value }];
}

function parseAlike(text: string, earlier: Correction[] = []): Correction[] {
  const [, field, from = '', value = ''] = /^([^:]+):([^=]*)=(.*)$/s.exec(text) ?? [];
  if (!field) throw new InvalidArgumentError('Write FIELD:OLD=NEW, such as currency:Euro=EUR.');
  return [...earlier, { kind: 'alike', field, from, value }];
}

const parseRows = (text: string, earlier: number[] = []): number[] => [
  ...earlier,
  ...text.split(',').map((row) => wholeNumber(1)(row.trim())),
];

async function correctionsOf(
  cli: Cli,
  { cell = [], alike = [], exclude, withdraw, remember, sheet, reason, from }: CorrectOptions,
): Promise<Correction[]> {
  const corrections: Correction[] = [
    ...alike.map((fix) => ({ ...fix, remember })),
    ...cell.map((fix) => ({ ...fix, sheet })),
  ];
  if (remember && alike.length === 0) throw wrongUsage('--remember needs --alike.');
  if (exclude) {
    if (!reason) throw wrongUsage('--exclude needs --reason.');
    corrections.push({ kind: 'exclude', sheet, rows: exclude, reason });
  }
  if (from !== undefined) {
    const text = await readText(from, cli.terminal.progress);
    try {
      // The server checks each entry.
      return corrections.concat(JSON.parse(text) as Correction[]);
    } catch (error) {
      throw wrongUsage(`${from} is not JSON: ${messageOf(error)}`);
    }
  }
  if (corrections.length === 0 && !withdraw)
    throw wrongUsage('Say what to correct, with --cell, --alike, --exclude, --withdraw or --from.');
  return corrections;
}

export function addCorrectCommand(program: Command, cli: Cli): void {
  withFollowOptions(
    importCommand(program, 'correct', 'import the same file again with cells corrected or rows left out')
      .option('--cell <ROW:FIELD=VALUE>', 'correct one cell; may be repeated', parseCell)
      .option(
        '--alike <FIELD:OLD=NEW>',
        'correct every cell of a field that reads OLD; may be repeated',
        parseAlike,
      )
      .option('--remember', "also save each --alike in its column's map, for the feed's later files")
      .option('--withdraw <NUMBER,...>', 'take back earlier corrections, as `show` numbers them', parseRows)
      .option('--exclude <ROW,...>', 'leave these rows out', parseRows)
      .option('--sheet <NAME>', 'the sheet that those cells and rows are on, if the feed reads several')
      .option('--reason <TEXT>', 'why they are left out')
      .option('--from <FILE>', 'a JSON list of corrections, as the API takes them'),
  )
    .addHelpText(
      'after',
      examples(
        'correct ID --cell 12:price=19.90 --alike currency:Euro=EUR',
        'correct ID --exclude 7,8 --reason "Samples, not for sale" --yes',
      ),
    )
    .action(async (id: string, options: CorrectOptions) => {
      const corrections = await correctionsOf(cli, options);
      const api = await cli.connect(hostingFor(options));
      const started = await api.call('POST /v1/imports/{id}/corrections', {
        id,
        corrections,
        withdraw: options.withdraw,
      });
      await followImport(cli, api, started.id, options);
    });
}
