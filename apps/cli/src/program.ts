import { Command, CommanderError } from 'commander';
import manifest from 'feedwright/package.json';
import type { Cli } from './cli';
import { addCatalogCommands } from './commands/catalog';
import { addCorrectCommand } from './commands/correct';
import { addDatabaseCommands } from './commands/database';
import { addDeadLetterCommands } from './commands/dead-letters';
import { addDefinitionCommands } from './commands/definition';
import { addFetchCommand } from './commands/fetch';
import { addImportCommands } from './commands/import';
import { addInspectCommands } from './commands/inspect';
import { addOffersCommand } from './commands/offers';
import { addOriginalCommand } from './commands/original';
import { addOverrideCommands } from './commands/override';
import { addRecoverCommands } from './commands/recover';
import { addRenameCommand } from './commands/rename';
import { addReviewCommands } from './commands/review';
import { addServeCommand } from './commands/serve';
import { addStatusCommand } from './commands/status';
import { addSubscriberCommands } from './commands/subscribers';
import { addTokenCommands } from './commands/token';
import { examples } from './commands/help';
import { wrongUsage } from './failure';

const GROUPS: Record<string, ((program: Command, cli: Cli) => void)[]> = {
  'Describe catalogs and feeds:': [addDefinitionCommands],
  'Import:': [addImportCommands, addFetchCommand, addInspectCommands, addOriginalCommand],
  'Put right:': [addCorrectCommand, addReviewCommands, addRecoverCommands],
  'Use a catalog:': [addCatalogCommands, addOffersCommand, addOverrideCommands, addRenameCommand],
  'Operate:': [
    addServeCommand,
    addStatusCommand,
    addTokenCommands,
    addSubscriberCommands,
    addDeadLetterCommands,
    addDatabaseCommands,
  ],
};

const EPILOGUE = `
Exit status: 0 done; 1 refused or failed, nothing changed; 2 wrong usage;
3 waiting for approval; 4 partly applied, unresolved, or a difference was found.

With FEEDWRIGHT_URL and FEEDWRIGHT_TOKEN, commands go to that server. Otherwise they
work on FEEDWRIGHT_DATABASE_URL, or on a private database in ./.feedwright.`;

/** Known before parsing, so that a usage error is JSON too. */
export const wantsJson = (args: string[]): boolean =>
  args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');

export async function runProgram(cli: Cli, args: string[]): Promise<void> {
  let said = '';
  const collect = (text: string): void => void (said += text);
  const program = new Command('feedwright')
    .description("Brings a PostgreSQL catalog in line with suppliers' files.")
    .version(manifest.version)
    .option('--json', 'print one JSON document, errors included')
    .exitOverride()
    .configureOutput({ writeOut: collect, writeErr: collect })
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .showHelpAfterError('Add --help for usage and examples.')
    .addHelpText(
      'after',
      examples(
        'init prices.csv > feedwright.yaml',
        'define feedwright.yaml',
        'import prices.csv --feed prices',
      ),
    )
    .addHelpText('after', EPILOGUE);
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program, cli);
  }
  program.helpCommand('help [COMMAND]', 'show the usage of a command');

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const text = said.trimEnd();
    if (error.exitCode !== 0) throw wrongUsage(explain(error, text));
    cli.terminal.result(
      { [error.code === 'commander.version' ? 'version' : 'help']: text },
      text.split('\n'),
    );
  }
}

function explain({ code, message }: CommanderError, said: string): string {
  const mayBeValue = code === 'commander.unknownOption' && /option '-[^-]/.test(message);
  return mayBeValue
    ? `${said}\nIf it is a key or a value, put the options first, then --, then the rest.`
    : said;
}
