import { existsSync, fstatSync } from 'node:fs';
import { basename } from 'node:path';
import { textOf, type FileSettings } from '@feedwright/client';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { escapeVariables } from '../definition-files/variables';
import { Failure } from '../failure';
import { openInput, saveFile } from '../files';
import { renderSql } from '../render/definitions';
import { printDownload } from '../terminal/lists';
import { shellWord } from '../terminal/text';
import { repeated, wholeNumber } from './arguments';
import { addDefineCommands } from './define';
import { examples } from './help';

interface InitOptions extends Pick<FileSettings, 'decimal' | 'dateOrder'> {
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
    .option('--decimal <MARK>', 'the decimal mark, . or , where the numbers leave it open')
    .option('--date-order <ORDER>', 'dmy, mdy or ymd, where the dates leave it open')
    .option('--records <PATH>', 'where the records are in an XML or JSON file')
    .addHelpText(
      'after',
      examples('init prices.xlsx > feedwright.yaml', 'init sizes.csv --key Article --key Size'),
    )
    .action(async (path: string, options: InitOptions) => {
      const upload = await openInput(path, terminal.progress);
      const api = await cli.connect('reads');
      const draft = await api.call('POST /v1/drafts', { ...options, ...upload });
      if (terminal.json) terminal.result(draft, []);
      else await printDownload(terminal, [Buffer.from(escapeVariables(draft.yaml))]);
    });

  addDefineCommands(program, cli);

  program
    .command('definition')
    .description('print what is defined, as YAML')
    .option('--feed <NAME>', 'only this feed and its catalog')
    .addHelpText('after', examples('definition > feedwright.yaml', 'definition --feed acme'))
    .action(async (options: { feed?: string }) => {
      const { body } = await (await cli.connect('reads')).download('GET /v1/definition', options);
      const yaml = escapeVariables(await textOf(body));
      if (terminal.json) terminal.result({ yaml }, []);
      else await printDownload(terminal, [Buffer.from(yaml)]);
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
