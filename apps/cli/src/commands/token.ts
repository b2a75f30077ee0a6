import type { Token, TokenRole } from '@feedwright/client';
import { Option, type Command } from 'commander';
import type { Cli } from '../cli';
import { moment, table } from '../terminal/text';
import { examples } from './help';

const ROLES: Record<TokenRole, string> = {
  supplier: 'sends files to one feed and reads their problems',
  viewer: 'reads everything',
  approver: 'also sends files, approves and edits',
  admin: 'also defines, and manages tokens',
};

function stateOf({ revokedAt, expiresAt }: Token): string {
  if (revokedAt) return `revoked ${moment(revokedAt)}`;
  return `${Date.parse(expiresAt) < Date.now() ? 'expired' : 'expires'} ${moment(expiresAt)}`;
}

export function addTokenCommands(program: Command, cli: Cli): void {
  const { terminal } = cli;
  const token = program
    .command('token')
    .description('create, list, renew and revoke tokens for the API and the console')
    .addHelpText('after', examples('token create maria --role approver', 'token list'));

  token
    .command('create')
    .description('create a token, and print its secret this once')
    .argument('[NAME]', 'recorded with everything that the token does (default: its role)')
    .addOption(
      new Option('--role <ROLE>', 'what it may do').choices(Object.keys(ROLES)).makeOptionMandatory(),
    )
    .option('--feed <NAME>', "a supplier's one feed")
    .option('--expires-in <DURATION>', 'such as 12h or 365d (default: 90d)')
    .addHelpText(
      'after',
      `\nRoles:\n${Object.entries(ROLES)
        .map(([role, rights]) => `  ${role.padEnd(10)}${rights}`)
        .join('\n')}`,
    )
    .addHelpText(
      'after',
      examples(
        'token create maria --role approver',
        'token create acme-upload --role supplier --feed acme --expires-in 365d',
      ),
    )
    .action(
      async (name: string | undefined, options: { role: TokenRole; feed?: string; expiresIn?: string }) => {
        const created = await (
          await cli.connect('reads')
        ).call('POST /v1/tokens', { name: name ?? options.role, ...options });
        if (!terminal.json)
          terminal.note([
            `Token ${created.id} (${created.role}) ${stateOf(created)}. Its secret is shown only now:`,
          ]);
        terminal.result(created, [created.token]);
      },
    );

  token
    .command('list')
    .description("list the tenant's tokens")
    .addHelpText('after', examples('token list'))
    .action(async () => {
      const list = await (await cli.connect('reads')).call('GET /v1/tokens', {});
      const rows = list.items.map((item) => [item.id, item.name, item.role, item.feed ?? '', stateOf(item)]);
      terminal.result(
        list,
        rows.length > 0 ? table(['ID', 'NAME', 'ROLE', 'FEED', 'STATE'], rows) : ['No tokens.'],
      );
    });

  token
    .command('renew')
    .description('let a token last longer, with the same secret')
    .argument('<ID>', 'as "feedwright token list" shows it')
    .option('--expires-in <DURATION>', 'from now, such as 365d (default: 90d)')
    .addHelpText('after', examples('token renew ID --expires-in 365d'))
    .action(async (id: string, options: { expiresIn?: string }) => {
      const renewed = await (
        await cli.connect('reads')
      ).call('POST /v1/tokens/{id}/renew', { id, ...options });
      terminal.result(renewed, [`The token of ${renewed.name} ${stateOf(renewed)}.`]);
    });

  token
    .command('revoke')
    .description('revoke a token, and its approvals that are not yet applied')
    .argument('<ID>', 'as "feedwright token list" shows it')
    .addHelpText('after', examples('token revoke ID'))
    .action(async (id: string) => {
      const revoked = await (await cli.connect('reads')).call('DELETE /v1/tokens/{id}', { id });
      terminal.result(revoked, [`Revoked the token of ${revoked.name}.`]);
    });

  program
    .command('whoami')
    .description('show the tenant and role that commands run with')
    .addHelpText('after', examples('whoami'))
    .action(async () => {
      const me = await (await cli.connect('reads')).call('GET /v1/whoami', {});
      terminal.result(me, [
        `${me.name}: ${me.role}${me.feed ? ` of feed ${me.feed}` : ''} in tenant ${me.tenant}`,
      ]);
    });
}
