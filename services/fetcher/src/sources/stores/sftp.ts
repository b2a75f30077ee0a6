import { connect } from 'node:net';
import { promisify } from 'node:util';
import type { SourceDefinition } from '@feedwright/contracts';
import type { Egress } from '@feedwright/egress';
import { mapAhead } from '@feedwright/runtime';
import pLimit, { type LimitFunction } from 'p-limit';
import ssh2, { type ConnectConfig, type FileEntryWithStats, type SFTPWrapper, type Stats } from 'ssh2';
import { userOf } from '../location';
import { algorithmsFor, fingerprintOf, kindOf, readPins } from './host-key';
import { fileEntry, isFile, type Entry, type Store } from './store';

/** OpenSSH starts to drop connections when ten are logging in. */
const LOGINS_PER_SERVER = 5;
const LOGIN_TIMEOUT_MS = 20_000;
/** Every server must be able to answer a read of this size. */
const READ_BYTES = 32_768;
/** One read at a time would cost a round trip for each. */
const READS_IN_FLIGHT = 64;

const loginTurns = new Map<string, LimitFunction>();

export async function openSftp(
  definition: SourceDefinition,
  egress: Egress,
  signal: AbortSignal,
): Promise<Store> {
  const { host } = new URL(definition.url);
  const inTurn = loginTurns.get(host) ?? pLimit(LOGINS_PER_SERVER);
  loginTurns.set(host, inTurn);
  const sftp = await inTurn(logIn, definition, egress, signal);
  const stat = promisify<string, Stats>(sftp.stat.bind(sftp));
  const readFolder = promisify<string, FileEntryWithStats[]>(sftp.readdir.bind(sftp));

  const store: Store = {
    showsUnfinishedFiles: true,
    async list(folder, wanted) {
      const listed = (await readFolder(pathOf(folder))).filter(({ filename }) => wanted(filename));
      const found = listed.map(async ({ filename, attrs }) =>
        attrs.isSymbolicLink() ? store.stat(folder, filename) : describe(filename, attrs),
      );
      return (await Promise.all(found)).filter(isFile);
    },
    async stat(folder, name) {
      try {
        return describe(name, await stat(pathOf(folder) + name));
      } catch (error) {
        if (statusOf(error) !== ssh2.utils.sftp.STATUS_CODE.NO_SUCH_FILE) throw error;
        await stat(pathOf(folder));
        return undefined;
      }
    },
    read: (folder, { name, bytes }) => readFile(sftp, pathOf(folder) + name, bytes),
  };
  return store;
}

/** As with curl, `/~/` starts in the user's home. */
const pathOf = (folder: string): string => folder.replace(/^\/~\//, './');

function describe(name: string, stats: Stats): Entry | 'folder' {
  return stats.isDirectory() ? 'folder' : fileEntry(name, stats.size, stats.mtime * 1_000);
}

/** A server shows one of its keys on each connection, so it is asked for each kind that a pin may be. */
async function logIn(
  definition: SourceDefinition,
  egress: Egress,
  signal: AbortSignal,
): Promise<SFTPWrapper> {
  const pins = readPins([definition.hostKey ?? []].flat());
  const refused = new Map<string, string>();
  for (let { kinds } = pins; kinds.length > 0;) {
    let unpinned: Buffer | undefined;
    try {
      return await connectOnce(definition, egress, signal, {
        algorithms: algorithmsFor(kinds, definition.legacyAlgorithms ?? false),
        hostVerifier(key: Buffer) {
          if (!pins.fingerprints.includes(fingerprintOf(key))) unpinned = key;
          return !unpinned;
        },
      });
    } catch (error) {
      if (!unpinned) throw error;
    }
    // It has none of the kinds that are left.
    if (refused.has(kindOf(unpinned))) break;
    refused.set(kindOf(unpinned), fingerprintOf(unpinned));
    kinds = kinds.filter((kind) => !refused.has(kind));
  }
  const shown = [...refused].map(([kind, fingerprint]) => `${fingerprint} (${kind})`).join(' or ');
  throw new Error(
    `The server's host key is ${shown}, which is not the pinned one. No credentials were sent.`,
  );
}

async function connectOnce(
  definition: SourceDefinition,
  egress: Egress,
  signal: AbortSignal,
  handshake: Pick<ConnectConfig, 'algorithms' | 'hostVerifier'>,
): Promise<SFTPWrapper> {
  const { hostname, port } = new URL(definition.url);
  const [password, privateKey, passphrase] = [
    definition.password,
    definition.privateKey,
    definition.passphrase,
  ].map((name) => name && egress.secret(name));
  const host = await egress.resolve(hostname);
  signal.throwIfAborted();

  return new Promise((resolve, reject) => {
    const client = new ssh2.Client();
    client
      .on('error', (error) => reject(explain(error, definition)))
      .on('close', () => reject(new Error('The server closed the connection.')))
      // Some servers ask for the password only this way.
      .on('keyboard-interactive', (_name, _instructions, _language, prompts, answer) =>
        answer(prompts.map(() => password ?? '')),
      )
      .on('ready', () =>
        client.sftp((error, sftp) => (error ? reject(error) : resolve(sftp.on('error', reject)))),
      )
      .connect({
        sock: connect({ host, port: Number(port || 22), noDelay: true, signal }).on('error', reject),
        username: userOf(definition),
        password,
        privateKey,
        passphrase,
        tryKeyboard: password !== undefined,
        readyTimeout: LOGIN_TIMEOUT_MS,
        ...handshake,
      });
  });
}

function explain(error: Error & { level?: string }, { legacyAlgorithms }: SourceDefinition): Error {
  if (error.level === 'client-authentication') {
    return new Error("The server refused the login. Check the source's credentials.");
  }
  // The library has no code for this.
  if (legacyAlgorithms || !error.message.includes('no matching')) return error;
  return new Error(`${error.message}. If the server is an old one, set source.legacyAlgorithms to true.`);
}

async function* readFile(sftp: SFTPWrapper, path: string, bytes: number): AsyncIterable<Uint8Array> {
  const handle = await promisify<string, 'r', Buffer>(sftp.open.bind(sftp))(path, 'r');
  const read = promisify<Buffer, Buffer, number, number, number, number>(sftp.read.bind(sftp));

  /** A server may answer with less than was asked for. It is shorter than that only at the file's end. */
  async function readChunk(position: number): Promise<Buffer> {
    const chunk = Buffer.allocUnsafe(Math.min(READ_BYTES, bytes - position));
    for (let filled = 0; filled < chunk.length;) {
      const got = await read(handle, chunk, filled, chunk.length - filled, position + filled);
      if (got === 0) return chunk.subarray(0, filled);
      filled += got;
    }
    return chunk;
  }

  function* positions(): Iterable<number> {
    for (let position = 0; position < bytes; position += READ_BYTES) yield position;
  }
  const brokeOff = (error: Error): never => {
    throw new Error(`The download of ${path} broke off (${error.message}).`);
  };
  yield* mapAhead(positions(), (position) => readChunk(position).catch(brokeOff), READS_IN_FLIGHT);
  await promisify(sftp.close.bind(sftp))(handle);
}

const statusOf = (error: unknown): unknown =>
  typeof error === 'object' && error !== null && 'code' in error ? error.code : undefined;
