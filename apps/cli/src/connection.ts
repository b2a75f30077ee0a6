import { createClient, type Client, type ClientOptions, type Transport } from '@feedwright/client';
import { nodeTransport } from '@feedwright/client/node';
import type { HostOptions } from '@feedwright/host';
import { codeOf, messageOf } from '@feedwright/runtime';
import { Failure, OUTCOME_UNKNOWN } from './failure';
import { startHostFor } from './hosting';
import type { Surroundings } from './surroundings';

const PIPELINE = ['relay', 'parser', 'validator', 'differ', 'applier'] as const;

/** What a command needs beside the API when there is no server. */
const HOSTINGS = {
  reads: { services: [] },
  writes: { services: ['relay'], chores: ['retention'] },
  applies: { services: PIPELINE, chores: ['watchdog', 'retention'] },
  reconciles: { services: [...PIPELINE, 'reconciler'] },
} satisfies Record<string, HostOptions>;

export type Hosting = keyof typeof HOSTINGS;

export interface Connection {
  /** Its requests end when the command is interrupted. */
  api: Client;
  hosted: boolean;
  /** The ids of the scheduled imports that this process's own services are about to apply. */
  dueImports(): Promise<string[]>;
  halt(): Promise<Client>;
  close(): Promise<void>;
}

const LAST_WORD_MS_MAX = 3_000;
const CUT_OFF = ['ECONNRESET', 'EPIPE', 'ETIMEDOUT'];

export async function openConnection(
  cli: Surroundings,
  hosting: Hosting,
  expectsFile?: boolean,
): Promise<Connection> {
  const { signal, terminal } = cli;
  const server = readServer(cli.env);
  if (server) return connectionTo(server, signal);

  const host = await startHostFor(cli, { ...HOSTINGS[hosting], expectsFile });
  const access = await host.operatorAccess().catch(async (error: unknown) => {
    await host.stop();
    throw error;
  });
  const connection = connectionTo(access, signal);
  return {
    api: connection.api,
    hosted: true,
    dueImports: async () => (hosting === 'reads' || hosting === 'writes' ? [] : host.dueImports()),
    halt: () => host.stopWork().then(connection.halt),
    async close() {
      terminal.progress.show('Publishing');
      await host.finish(signal.aborted ? AbortSignal.timeout(LAST_WORD_MS_MAX) : signal).catch(() => {
        terminal.note([
          'Some events are not yet sent. The next command that writes, or a server, sends them.',
        ]);
      });
    },
  };
}

function connectionTo(
  { transport = nodeTransport, ...server }: ClientOptions,
  signal: AbortSignal,
): Connection {
  return {
    api: createClient({ ...server, transport: transportUntil(transport, signal) }),
    hosted: false,
    dueImports: async () => [],
    halt: async () =>
      createClient({
        ...server,
        transport: transportUntil(transport, AbortSignal.timeout(LAST_WORD_MS_MAX)),
      }),
    close: async () => undefined,
  };
}

function readServer({
  FEEDWRIGHT_URL,
  FEEDWRIGHT_TOKEN,
}: NodeJS.ProcessEnv): { url: string; token: string } | undefined {
  const url = FEEDWRIGHT_URL?.trim();
  const token = FEEDWRIGHT_TOKEN?.trim();
  if (!url && !token) return undefined;
  // With half the pair, going on would import into a database that the user did not mean.
  if (!url) throw invalid('FEEDWRIGHT_TOKEN is set, but FEEDWRIGHT_URL is not. Set both, or neither.');
  if (!token) throw invalid('FEEDWRIGHT_URL needs FEEDWRIGHT_TOKEN. "feedwright token create" makes one.');
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw invalid('FEEDWRIGHT_URL: expected an address such as http://127.0.0.1:8080');
  }
  // The sign-in link is what people have at hand.
  return { url: url.replace(/[?#].*/, ''), token };
}

const invalid = (message: string): Failure => new Failure('setting.invalid', message);

/** Ends every request when `signal` aborts, and words a broken connection for people. */
const transportUntil =
  (transport: Transport, signal: AbortSignal): Transport =>
  async (request) => {
    const fail = (what: string, error: unknown): never => {
      signal.throwIfAborted();
      if (error instanceof Failure) throw error;
      const message = `${what} ${new URL(request.url).origin}: ${messageOf(error)}.`;
      const mayHaveArrived = request.method !== 'GET' && CUT_OFF.includes(codeOf(error) ?? '');
      if (!mayHaveArrived) throw new Failure('server.unreachable', message);
      throw new Failure(OUTCOME_UNKNOWN, `${message} The request may or may not have been carried out.`);
    };
    async function* whole(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      try {
        yield* body;
      } catch (error) {
        fail('The answer broke off from', error);
      }
    }
    const ending = request.signal ? AbortSignal.any([signal, request.signal]) : signal;
    const response = await transport({ ...request, signal: ending }).catch((error) =>
      fail('No answer from', error),
    );
    return { ...response, body: whole(response.body) };
  };
