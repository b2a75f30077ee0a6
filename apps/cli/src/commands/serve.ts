import { once } from 'node:events';
import { SERVICES, type ServiceName } from '@feedwright/host/services';
import type { Command } from 'commander';
import type { Cli } from '../cli';
import { startHostFor } from '../hosting';
import { toned } from '../terminal/text';
import { someOf, wholeNumber } from './arguments';
import { examples } from './help';

const DEFAULT_PORT = 8080;
const PORT_MAX = 65_535;

interface ServeOptions {
  only?: ServiceName[];
  port?: number;
  host: string;
}

export function addServeCommand(program: Command, cli: Cli): void {
  program
    .command('serve')
    .description('run the services, the HTTP API and the console')
    .option('--only <SERVICE,...>', `run only these: ${SERVICES.join(', ')}`, someOf(SERVICES))
    .option(
      '--port <N>',
      `default: ${DEFAULT_PORT} with the API; without it, probes and metrics need a port named`,
      wholeNumber(0, PORT_MAX),
    )
    .option('--host <ADDRESS>', 'the address to listen on', '127.0.0.1')
    .addHelpText(
      'after',
      examples(
        'serve',
        'serve --only api --host 0.0.0.0 --port 8080',
        'serve --only parser,validator --port 9101',
      ),
    )
    .action((options: ServeOptions) => serve(cli, options));
}

async function serve(cli: Cli, { only, host: address, ...options }: ServeOptions): Promise<void> {
  const { terminal, signal } = cli;
  const services = only ?? SERVICES;
  const hasApi = services.includes('api');
  const port = options.port ?? (hasApi ? DEFAULT_PORT : undefined);
  const host = await startHostFor(cli, { services, serve: { address, port } }).catch((error) => {
    // Being told to stop is how a server ends, however early it comes.
    if (!signal.aborted) throw error;
  });
  if (!host) return terminal.result({ services: [] }, []);
  try {
    const { url } = host;
    const signIn = hasApi ? await host.firstSignInLink() : undefined;
    terminal.result({ services, url: url ?? null, signIn: signIn ?? null }, [
      toned(
        'good',
        `Feedwright is running ${only ? services.join(', ') : 'all services'}${url ? ` at ${url}` : ''}`,
      ),
      ...(signIn
        ? ['Sign in to the console as its first admin. This link is shown only once:', `  ${signIn}`]
        : []),
      ...(hasApi && !signIn
        ? ['To sign in to the console, make a token with: feedwright token create NAME --role admin']
        : []),
    ]);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await host.stop();
  }
}
