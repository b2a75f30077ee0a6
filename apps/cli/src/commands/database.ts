import { COPY_WORDS, counted } from '@feedwright/words';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { wrongUsage } from '../failure';
import { leaseDatabase, refuseServer, startHostFor } from '../hosting';
import { lendingCtrlC } from '../terminal/interruption';
import { examples } from './help';

export function addDatabaseCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;

  program
    .command('migrate')
    .description('bring the schema up to date, as every other command does by itself')
    .addHelpText('after', examples('migrate'))
    .action(async () => {
      refuseServer(cli);
      const host = await startHostFor(cli, { services: [] });
      const ran = host.migrationsRun;
      terminal.result({ ran }, [...ran.map((name) => `Ran ${name}.`), 'The schema is up to date.']);
      await host.stop();
    });

  program
    .command('rebuild')
    .description('recreate the list of imports from the journal')
    .addHelpText('after', examples('rebuild'))
    .action(async () => {
      const answer = await (await cli.connect('reads')).call('POST /v1/rebuild', {});
      terminal.result(answer, [`Rebuilt ${counted(answer.imports, 'import')} from the journal.`]);
    });

  program
    .command('take-over')
    .description('after a restore, make this the database that sends events and pulls sources')
    .addHelpText('after', examples('take-over'))
    .action(async () => {
      terminal.result(await (await cli.connect('writes')).call('POST /v1/take-over', {}), [
        'This database now sends events and pulls sources.',
        'Each subscriber gets a snapshot. "feedwright subscribers list" shows when it has arrived.',
      ]);
    });

  program
    .command('stand-down')
    .description('make this database a copy, which sends no events and pulls no sources')
    .addHelpText('after', examples('stand-down'))
    .action(async () => {
      terminal.result(await (await cli.connect('reads')).call('POST /v1/stand-down', {}), [
        `${COPY_WORDS.title} until "feedwright take-over".`,
        COPY_WORDS.meaning,
      ]);
    });

  program
    .command('psql')
    .description('open psql on the database, the private one included')
    .argument('[ARGUMENT...]', 'passed on to psql')
    .option(
      '--url',
      "print the database's URL instead; the private one answers while a command or a server runs",
    )
    .allowUnknownOption()
    .addHelpText('after', examples('psql', `psql -c 'SELECT count(*) FROM feedwright.imports'`, 'psql --url'))
    .action(async (args: string[], options: { url?: boolean }) => {
      if (terminal.json && !options.url)
        throw wrongUsage("psql's output is its own, so --json goes only with --url.");
      refuseServer(cli);
      const { url, release } = await leaseDatabase(cli);
      try {
        await terminal.flush();
        if (options.url) return terminal.result({ url }, [url]);
        const { runPsql } = await import('@feedwright/host/private-database/psql');
        cli.exitStatus = await lendingCtrlC(() => runPsql(url, args));
      } finally {
        await release();
      }
    });
}
