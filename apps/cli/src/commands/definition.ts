import { existsSync, fstatSync } from 'node:fs';
import { basename } from 'node:path';
import { textOf, type Defined } from '@feedwright/client';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { Failure } from '../failure';
import { openInput, readText, saveFile } from '../files';
import { renderSteps } from '../render/next-steps';
import { renderRehearsal } from '../render/rehearsal';
import { printDownload } from '../terminal/lists';
import { shellWord, toned, type Line } from '../terminal/text';
import { repeated, wholeNumber } from './arguments';
import { examples } from './help';

interface InitOptions {
  key?: string[];
  catalog?: string;
  flat?: boolean;
  sheet?: string;
  headerRow?: number;
  headerRows?: number;
  encoding?: string;
  delimiter?: string;
  records?: string;
}

const renderSql = (statements: string[]): Line[] =>
  statements.flatMap((sql) => sql.trim().split('\n')).map((line) => toned('faint', `    ${line}`));

function renderDefined({ kind, name, version, changed, notes, sql }: Defined, dryRun: boolean): Line[] {
  const verb = version === 1 ? 'created' : `updated to version ${version}`;
  const outcome = changed ? `${dryRun ? 'would be ' : ''}${verb}` : `unchanged at version ${version}`;
  return [`${kind} ${name}: ${outcome}`, ...notes.map((note) => `  ${note}`), ...renderSql(sql)];
}

export function addDefinitionCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;

  program
    .command('init')
    .description('print a draft definition for a file')
    .argument('<FILE>', "a supplier's file")
    .option(
      '--key <COLUMN>',
      'a column that identifies an item; may be repeated (default: a guess)',
      repeated,
    )
    .option('--catalog <NAME>', "suggest columns for this existing catalog's fields")
    .option('--flat', 'one catalog, even if the file has variants or images')
    .option('--sheet <NAME>', 'the sheet of a workbook')
    .option('--header-row <N>', 'the row that holds the headers; 0 for none', wholeNumber(0))
    .option('--header-rows <N>', 'how many rows the header takes', wholeNumber(1))
    .option('--encoding <NAME>', 'such as windows-1252')
    .option('--delimiter <CHARACTER>', 'between the cells of a text file')
    .option('--records <PATH>', 'where the records are in an XML or JSON file')
    .addHelpText(
      'after',
      examples('init prices.xlsx > feedwright.yaml', 'init sizes.csv --key Article --key Size'),
    )
    .action(async (path: string, options: InitOptions) => {
      const { upload } = await openInput(path, terminal.progress);
      const api = await cli.connect('reads');
      const draft = await api.call('POST /v1/drafts', { ...options, ...upload });
      if (terminal.json) terminal.result(draft, []);
      else await printDownload(terminal, [Buffer.from(draft.yaml)]);
    });

  program
    .command('define')
    .description('create or update catalogs, feeds and subscribers')
    .argument('<FILE>', 'a definition in YAML or JSON, or - for standard input')
    .option('--dry-run', "change nothing; show what would happen, and how each feed's last file would fare")
    .addHelpText('after', examples('define feedwright.yaml', 'define feedwright.yaml --dry-run'))
    .action(async (path: string, { dryRun = false }: { dryRun?: boolean }) => {
      const text = await readText(path, terminal.progress);
      const answer = await (await cli.connect('writes')).call('POST /v1/definition', { text, dryRun });
      const newFeed = answer.defined.find(
        ({ kind, version, changed }) => kind === 'feed' && changed && version === 1,
      );
      terminal.result(answer, [
        ...answer.defined.flatMap((defined) => renderDefined(defined, dryRun)),
        ...answer.rehearsals.flatMap((rehearsal) => ['', ...renderRehearsal(rehearsal)]),
        ...(newFeed && !dryRun
          ? ['', ...renderSteps([['To preview a file', `import FILE --feed ${shellWord(newFeed.name)}`]])]
          : []),
      ]);
    });

  program
    .command('definition')
    .description('print what is defined, as YAML')
    .option('--feed <NAME>', 'only this feed and its catalog')
    .addHelpText('after', examples('definition > feedwright.yaml', 'definition --feed acme'))
    .action(async (options: { feed?: string }) => {
      const { body } = await (await cli.connect('reads')).download('GET /v1/definition', options);
      if (terminal.json) terminal.result({ yaml: await textOf(body) }, []);
      else await printDownload(terminal, body);
    });

  program
    .command('schema')
    .description('print the JSON Schema of a definition, for editors')
    .addHelpText('after', examples('schema > feedwright.schema.json'))
    .action(async () => {
      const schema = await (await cli.connect('reads')).call('GET /v1/definition/schema', {});
      terminal.result(schema, JSON.stringify(schema, null, 2).split('\n'));
    });

  program
    .command('template')
    .description('write an empty workbook for a supplier to fill in')
    .argument('<FEED>')
    .option(
      '--out <FILE>',
      'where to write it (default: named after the feed, or standard output if that is a file)',
    )
    .addHelpText('after', examples('template acme', 'template acme --out acme.xlsx'))
    .action(async (feed: string, { out }: { out?: string }) => {
      const { fileName, body } = await (
        await cli.connect('reads')
      ).download('GET /v1/feeds/{feed}/template', { feed });
      if (out === undefined && !terminal.json && fstatSync(process.stdout.fd).isFile())
        return printDownload(terminal, body);
      const file = out ?? basename(fileName);
      // A workbook of that name may have been filled in since.
      if (out === undefined && existsSync(file))
        throw new Failure('file.exists', `${file} exists. To replace it, add --out ${shellWord(file)}.`);
      await saveFile(file, body);
      terminal.result({ file }, [`Wrote ${file}.`]);
    });

  program
    .command('release')
    .description("remove Feedwright's trigger from a catalog's table, until the next define")
    .argument('<CATALOG>')
    .addHelpText('after', examples('release products'))
    .action(async (catalog: string) => {
      const answer = await (
        await cli.connect('writes')
      ).call('POST /v1/catalogs/{catalog}/release', { catalog });
      terminal.result(answer, [
        `The table of ${catalog} has no trigger now, so its writes are found only by comparing. "feedwright define" puts it back.`,
        ...renderSql(answer.sql),
      ]);
    });
}
