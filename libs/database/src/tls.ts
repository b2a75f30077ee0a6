import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { InvalidSetting, messageOf } from '@feedwright/runtime';
import pg from 'pg';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const TLS_PARAMETER = /^(ssl|uselibpqcompat)/;

const invalid = (fault: string): Error => new InvalidSetting(`FEEDWRIGHT_DATABASE_URL: ${fault}`);

/**
 * The ways to connect that a URL allows, best first, as libpq reads it. pg's own reading differs even with
 * `uselibpqcompat`: it never falls back to plain text, and ignores libpq's variables and default files.
 */
export function waysToConnect(url: string): [pg.ClientConfig, pg.ClientConfig?] {
  const [address, query = ''] = url.split(/\?(.*)/);
  const pairs = query.split('&');
  const parameters = new URLSearchParams(query);
  const connectionString = `${address}?${pairs.filter((pair) => !TLS_PARAMETER.test(pair)).join('&')}`;
  const given = (name: string): string | undefined =>
    parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;

  function file(name: string, defaultName: string): Buffer | undefined {
    const byDefault = join(homedir(), '.postgresql', defaultName);
    const path = given(name) ?? (existsSync(byDefault) ? byDefault : undefined);
    try {
      return path === undefined ? undefined : readFileSync(path);
    } catch (error) {
      throw invalid(`${name} cannot be read: ${messageOf(error)}`);
    }
  }

  const publicAuthorities = given('sslrootcert') === 'system';
  if (parameters.has('ssl') && parameters.get('ssl') !== 'true')
    throw invalid('write sslmode instead of ssl');
  if (parameters.has('ssl') && !parameters.has('sslmode')) parameters.set('sslmode', 'require');
  const mode = given('sslmode') ?? (publicAuthorities ? 'verify-full' : 'prefer');
  if (!MODES.includes(mode)) throw invalid(`sslmode must be one of ${MODES.join(', ')}`);

  const plain = { connectionString, ssl: false };
  const isSocket = new pg.Client(plain).host.startsWith('/');
  if (mode === 'disable' || isSocket) return [plain];

  // Anyone can get a certificate from a public authority, so there only its name proves anything.
  if (publicAuthorities && mode !== 'verify-full')
    throw invalid('sslrootcert=system needs sslmode=verify-full');
  const ca = publicAuthorities ? undefined : file('sslrootcert', 'root.crt');
  if (mode === 'verify-ca' && !ca) throw invalid('sslmode=verify-ca needs sslrootcert');
  const ssl: ConnectionOptions = {
    ca,
    crl: file('sslcrl', 'root.crl'),
    cert: file('sslcert', 'postgresql.crt'),
    key: file('sslkey', 'postgresql.key'),
    passphrase: given('sslpassword'),
    rejectUnauthorized: mode === 'verify-full' || ca !== undefined,
  };
  if (mode !== 'verify-full') ssl.checkServerIdentity = () => undefined;
  const encrypted = { connectionString, ssl, enableChannelBinding: given('channel_binding') === 'require' };
  if (mode === 'allow') return [plain, encrypted];
  return mode === 'prefer' ? [encrypted, plain] : [encrypted];
}
