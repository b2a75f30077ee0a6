import * as z from 'zod';
import { duration, literal, plainName } from './names';

export type SourceKind = 'http' | 'sftp' | 's3' | 'folder';

const KINDS: Record<string, SourceKind> = {
  http: 'http',
  https: 'http',
  sftp: 'sftp',
  s3: 's3',
  file: 'folder',
};

export function sourceKindOf(url: string): SourceKind | undefined {
  if (url.startsWith('/')) return 'folder';
  return URL.canParse(url) ? KINDS[new URL(url).protocol.slice(0, -1)] : undefined;
}

const hostKey = z
  .string()
  .regex(
    /^SHA256:[\w+/]{43}=?$|(^|\s)(ssh|ecdsa)-\S+ AAAA[\w+/]+/,
    'Write a line of ssh-keyscan, or SHA256:…',
  );

const headerName = z.string().regex(/^[\w-]+$/, 'Write the name of a header');

const pagePath = z.string().min(1);
const parameter = z.string().min(1);

const paging = z
  .strictObject({
    next: pagePath.optional().describe('"link" for the Link header, or the path of the next address'),
    param: parameter.optional().describe('The parameter that takes the page number, or the cursor'),
    from: pagePath.optional().describe('The path of the cursor'),
    offset: parameter.optional().describe('The parameter that takes the number of records to skip'),
    total: pagePath.optional().describe('The path of the number of records in all pages, or "none"'),
    max: z.int().min(1).max(100_000).optional().describe('The most pages to read; default: 10000'),
  })
  .refine(
    ({ next, param, offset }) => [next, param, offset].filter(Boolean).length === 1,
    'Give one of "next", "param" and "offset"',
  )
  .refine(({ param, from }) => param || !from, '"from" needs "param", the parameter that takes the cursor');

export type Paging = z.output<typeof paging>;

const oauth = z.strictObject({
  tokenUrl: z
    .url({ protocol: /^https?$/ })
    .refine(
      (url) => !URL.canParse(url) || !new URL(url).password,
      'Name a secret under "clientSecret" instead',
    ),
  clientId: literal,
  clientSecret: plainName.describe('The name of a secret'),
  scope: z.string().optional().describe('Several are separated by spaces'),
  audience: z.string().optional(),
});

const settings = z.strictObject({
  url: z
    .string()
    .refine(sourceKindOf, 'Write an https://, http://, sftp:// or s3:// address, or an absolute path')
    .refine((url) => !URL.canParse(url) || !new URL(url).password, 'Name a secret under "password" instead')
    .describe('The last part of an sftp://, s3:// or folder path may be a pattern, such as prices-*.csv'),
  schedule: z.string().optional().describe('A cron expression. Without it, a folder is watched'),
  timeZone: z.string().optional().describe('For the schedule and for times in file names; default: UTC'),
  asOf: z.enum(['name', 'modified']).optional().describe('Default: the name, if it holds a date'),
  stableFor: duration.optional().describe('How long a file must stay unchanged; default: 10s'),
  user: literal.optional(),
  password: plainName.optional().describe('The name of a secret'),
  token: plainName.optional().describe('The name of a secret, sent as a bearer token'),
  headers: z.record(headerName, plainName).optional().describe('Each header with the name of a secret'),
  query: z.record(z.string(), plainName).optional().describe('Each parameter with the name of a secret'),
  oauth: oauth.optional().describe('OAuth 2 client credentials'),
  pages: z
    .union([
      z.string().regex(/^none$/, 'Write none, or a mapping such as { next: link } or { param: page }'),
      paging,
    ])
    .optional()
    .describe('How an API leads to its next page. Default: by its Link header, if it has one'),
  hostKey: z.union([hostKey, z.array(hostKey).min(1)]).optional(),
  legacyAlgorithms: z.boolean().optional().describe('For old SFTP servers: also offer SHA-1, CBC and DSA'),
  privateKey: plainName.optional().describe('The name of a secret'),
  passphrase: plainName.optional().describe('The name of a secret'),
  endpoint: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('For S3 servers other than AWS'),
  region: z
    .string()
    .regex(/^[a-z0-9-]+$/, 'Write a region, such as eu-central-1')
    .optional(),
  accessKeyId: literal.optional(),
  secretAccessKey: plainName.optional().describe('The name of a secret'),
});

export type SourceDefinition = z.output<typeof settings>;
type Setting = keyof SourceDefinition;

const OWN_SETTINGS: Record<SourceKind, Setting[]> = {
  http: ['asOf', 'user', 'password', 'token', 'headers', 'query', 'oauth', 'pages'],
  sftp: ['asOf', 'stableFor', 'user', 'password', 'hostKey', 'legacyAlgorithms', 'privateKey', 'passphrase'],
  s3: ['asOf', 'endpoint', 'region', 'accessKeyId', 'secretAccessKey'],
  folder: ['asOf', 'stableFor'],
};

export const sourceSchema = settings.superRefine((source, context) => {
  const kind = sourceKindOf(source.url);
  if (!kind) return;
  const refuse = (setting: Setting, message: string): void =>
    context.addIssue({ code: 'custom', path: [setting], message });
  for (const setting of new Set(Object.values(OWN_SETTINGS).flat())) {
    if (source[setting] !== undefined && !OWN_SETTINGS[kind].includes(setting)) {
      refuse(setting, `This kind of source (${kind}) has no such setting`);
    }
  }
  if (kind === 'folder') return;
  const hasUser = Boolean(source.user ?? new URL(source.url).username);
  if (!hasUser && (kind === 'sftp' || source.password)) refuse('url', 'Name the user, here or under "user"');
  if (source.oauth && (hasUser || source.token))
    refuse('oauth', 'Give only one of "oauth", "token" and a user');
  if (kind === 'sftp' && !source.hostKey) refuse('url', 'Add "hostKey" with a line that ssh-keyscan prints');
  if (kind === 'sftp' && !source.password && !source.privateKey)
    refuse('url', 'Add "password" or "privateKey"');
  if (!source.accessKeyId !== !source.secretAccessKey)
    refuse('url', 'Give both "accessKeyId" and "secretAccessKey"');
});

export const catalogSourceSchema = z.strictObject({
  catalog: plainName.describe('Its active items are the offers that this feed merges'),
});

export const FOLDERS_ARE_THE_OPERATORS = 'Only the operator may name a folder on the server.';
