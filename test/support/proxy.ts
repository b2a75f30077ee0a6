import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** What a client is sending. Only `text` has a meaning outside PostgreSQL's protocol. */
export interface Sending {
  /** The connection's application_name. */
  client: string;
  text: string;
  /** What it has sent since its last BEGIN. */
  transaction: string;
}

/** A connection whose last message has not been passed on. */
export interface Held {
  client: string;
  forward(): void;
  /** The client sees its connection break. The server does not, until it has answered what is forwarded. */
  cutClient(): void;
  cut(): void;
}

const TRANSACTION_CHARACTERS_MAX = 100_000;

export const isCommit = ({ text }: Sending) => text.endsWith('COMMIT\0');
export const isBatchCommit = (sending: Sending) =>
  isCommit(sending) && sending.transaction.includes('INSERT INTO feedwright.receipts');

/** A prepared statement's SQL is sent once, and after that only its name. */
function withPreparedSql(text: string, statements: Map<string, string>) {
  const [, name, sql] = /(feedwright_\d+)\0([^\0]*)/.exec(text) ?? [];
  if (name && sql) statements.set(name, sql);
  return name && !sql ? `${statements.get(name)}${text}` : text;
}

/** A TCP proxy on loopback in front of one of the tests' own servers. */
export async function startProxy(target: { host: string; port: number }) {
  const links = new Set<() => void>();
  const traps: { matches(sending: Sending): boolean; spring(held: Held): void }[] = [];

  function link(front: Socket) {
    const back = connect({ ...target, noDelay: true });
    const sending: Sending = { client: '', text: '', transaction: '' };
    const statements = new Map<string, string>();
    let serverOutlivesClient = false;
    function cut() {
      links.delete(cut);
      front.destroy();
      back.destroy();
    }
    links.add(cut);
    back.on('error', cut).on('close', () => (front.end(), links.delete(cut)));
    front.on('error', () => undefined).on('close', () => serverOutlivesClient || back.end());
    back.on('data', (chunk) => front.destroyed || front.write(chunk));
    front.on('data', (chunk: Buffer) => {
      const text = (sending.text = withPreparedSql(chunk.toString('latin1'), statements));
      sending.client ||= /application_name\0([^\0]+)/.exec(text)?.[1] ?? '-';
      const earlier = text.startsWith('BEGIN', 5) ? '' : sending.transaction;
      sending.transaction = (earlier + text).slice(-TRANSACTION_CHARACTERS_MAX);
      const index = traps.findIndex(({ matches }) => matches(sending));
      if (index < 0) return void back.write(chunk);
      front.pause();
      traps.splice(index, 1)[0]!.spring({
        client: sending.client,
        cut,
        forward() {
          if (serverOutlivesClient) back.end(chunk);
          else back.write(chunk);
          front.resume();
        },
        cutClient() {
          serverOutlivesClient = true;
          front.destroy();
        },
      });
    });
  }

  const server = createServer({ noDelay: true }, link).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    /** Holds back the next message that matches. */
    hold: (matches: (sending: Sending) => boolean) =>
      new Promise<Held>((spring) => traps.push({ matches, spring })),
    /** One function for each open connection, which cuts it. */
    connections: () => [...links],
    async stop() {
      const closed = once(server.close(), 'close');
      for (const cut of links) cut();
      await closed;
    },
  };
}

/** `url` leads to the same database through the proxy. */
export async function startDatabaseProxy(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const proxy = await startProxy({ host: url.hostname, port: Number(url.port || 5432) });
  url.host = `127.0.0.1:${proxy.port}`;
  return { ...proxy, url: url.href };
}

export type DatabaseProxy = Awaited<ReturnType<typeof startDatabaseProxy>>;
