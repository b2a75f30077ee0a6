import type { Command } from 'commander';
import type { Cli } from '../cli';
import { followImport } from '../flow/follow';
import { hostingFor, withFollowOptions, type FollowOptions } from '../flow/options';
import { examples } from './help';

export function addRenameCommand(program: Command, cli: Cli): void {
  withFollowOptions(
    program
      .command('rename')
      .description('give an item another key, and keep its row, history and overrides')
      .argument('<CATALOG>')
      .argument('<OLD>', 'its key now; the parts of a composite key with commas between them')
      .argument('<NEW>', 'its new key')
      .requiredOption('--supplier <NAME>', 'whose item it is'),
  )
    .addHelpText(
      'after',
      examples(
        'rename products A-100 B-100 --supplier acme',
        'rename sizes A-100,XL A-100,XXL --supplier acme --yes',
      ),
    )
    .action(
      async (catalog: string, old: string, wanted: string, options: FollowOptions & { supplier: string }) => {
        const api = await cli.connect(hostingFor(options));
        const { id } = await api.call('POST /v1/catalogs/{catalog}/renames', {
          catalog,
          supplier: options.supplier,
          key: [old],
          to: [wanted],
        });
        await followImport(cli, api, id, options);
      },
    );
}
