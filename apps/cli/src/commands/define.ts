import { ApiError, type Client } from '@feedwright/client';
import {
  withVariables,
  type BasedOn,
  type DefinitionKind,
  type DefinitionOutcome,
  type DefinitionVersion,
  type Page,
} from '@feedwright/contracts';
import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import type { Cli } from '../cli';
import { readDefinitionFiles } from '../definition-files/read-files';
import { EXIT } from '../exit-status';
import { Failure } from '../failure';
import { confirmFlags, renderOutcome, renderVersion } from '../render/definitions';
import { renderSteps } from '../render/next-steps';
import { shellWord } from '../terminal/text';
import { examples } from './help';

interface DefineOptions {
  dryRun?: boolean;
  prune?: boolean;
  confirm?: string[];
  basedOn?: BasedOn;
}

const confirmOption = (): Option =>
  new Option('--confirm <NAME>', 'accept what this one loses; may be repeated').argParser(
    (names: string, earlier: string[] = []) => [...earlier, ...names.split(',').filter(Boolean)],
  );

function basedOn(text: string, earlier: BasedOn = {}): BasedOn {
  const [, kind, name = '', version] = /^(catalog|feed|subscriber):(.+)=(\d+)$/.exec(text) ?? [];
  if (!kind) throw new InvalidArgumentError('Write it as feed:acme=3.');
  const section = `${kind as DefinitionKind}s` as const;
  return { ...earlier, [section]: { ...earlier[section], [name]: Number(version) } };
}

export function addDefineCommands(program: Command, cli: Cli): void {
  program
    .command('define')
    .description('create or update catalogs, feeds and subscribers')
    .argument('<FILE...>', 'definitions in YAML or JSON, folders of them, or - for standard input')
    .option(
      '--dry-run',
      "change nothing; show what would happen, and exit with 1 if that would fail or a feed's last file be rejected",
    )
    .option('--prune', 'remove the feeds and subscribers that the files lack')
    .addOption(confirmOption())
    .option('--based-on <KIND:NAME=VERSION>', 'refuse unless that is still its version; 0 for none', basedOn)
    .addHelpText(
      'after',
      examples(
        'define feedwright.yaml',
        'define feeds/ --prune --dry-run',
        'define feeds/ --prune --confirm search',
      ),
    )
    .action((paths: string[], options: DefineOptions) => define(cli, paths, options));

  program
    .command('remove')
    .description('remove a feed or a catalog; items and tables stay')
    .addArgument(new Argument('<KIND>').choices(['feed', 'catalog']))
    .argument('<NAME>')
    .option('-y, --yes', 'do not ask')
    .addOption(confirmOption())
    .addHelpText('after', examples('remove feed acme', 'remove catalog products --yes --confirm products'))
    .action((kind: 'feed' | 'catalog', name: string, options: RemoveOptions) =>
      remove(cli, kind, name, options),
    );

  program
    .command('versions')
    .description('list the versions of a definition: who changed what, and when')
    .addArgument(new Argument('<KIND>').choices(['feed', 'catalog', 'subscriber']))
    .argument('<NAME>')
    .addHelpText('after', examples('versions feed acme'))
    .action(async (kind: DefinitionKind, name: string) => {
      const items: DefinitionVersion[] = [];
      for await (const page of versionsOf(await cli.connect('reads'), kind, name)) items.push(...page.items);
      cli.terminal.result({ items }, items.flatMap(renderVersion));
    });
}

function versionsOf(api: Client, kind: DefinitionKind, name: string): AsyncIterable<Page<DefinitionVersion>> {
  if (kind === 'feed') return api.pages('GET /v1/feeds/{feed}/versions', { feed: name });
  if (kind === 'catalog') return api.pages('GET /v1/catalogs/{catalog}/versions', { catalog: name });
  return api.pages('GET /v1/subscribers/{subscriber}/versions', { subscriber: name });
}

async function define(cli: Cli, paths: string[], options: DefineOptions): Promise<void> {
  const content = await readDefinitionFiles(paths, cli.terminal.progress);
  const api = await cli.connect('writes');
  const outcome = await api
    .call('POST /v1/definition', { ...content, ...options })
    .catch((error: unknown) => {
      throw error instanceof ApiError
        ? new Failure(error.code, withVariables(error.message, content.placeholders))
        : error;
    });
  const newFeed = outcome.defined.find(({ kind, action }) => kind === 'feed' && action === 'created');
  cli.terminal.result(outcome, [
    ...renderOutcome(outcome),
    ...(newFeed && !outcome.dryRun
      ? ['', ...renderSteps([['To preview a file', `import FILE --feed ${shellWord(newFeed.name)}`]])]
      : []),
  ]);
  if (!outcome.passes) cli.exitStatus = EXIT.failed;
}

interface RemoveOptions {
  yes?: boolean;
  confirm?: string[];
}

async function remove(
  cli: Cli,
  kind: 'feed' | 'catalog',
  name: string,
  { yes, confirm = [] }: RemoveOptions,
): Promise<void> {
  const { terminal } = cli;
  const api = await cli.connect('writes');
  const send = (options: { dryRun?: boolean; confirm: string[] }): Promise<DefinitionOutcome> =>
    kind === 'feed'
      ? api.call('DELETE /v1/feeds/{feed}', { feed: name, ...options })
      : api.call('DELETE /v1/catalogs/{catalog}', { catalog: name, ...options });

  if (!yes) {
    const preview = await send({ dryRun: true, confirm });
    const lines = renderOutcome({ ...preview, passes: true });
    if (!terminal.interactive) {
      const command = `remove ${kind} ${shellWord(name)} --yes ${confirmFlags([...confirm, ...preview.unconfirmed])}`;
      terminal.result(preview, [
        ...lines,
        '',
        ...renderSteps([['Nothing has changed. To remove it', command.trim()]]),
      ]);
      cli.exitStatus = EXIT.waiting;
      return;
    }
    terminal.print(lines);
    if ((await terminal.ask(`To remove it, type ${name}: `, cli.signal)) !== name)
      throw new Failure('declined', 'Nothing was removed.');
    confirm = [...confirm, ...preview.unconfirmed];
  }
  const outcome = await send({ confirm });
  terminal.result(outcome, renderOutcome(outcome));
}
