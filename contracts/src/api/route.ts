import * as z from 'zod';
import { isUnicode } from '../definition';

/** What a route asks of its caller. `ROLE_PERMISSIONS` says who has it. */
export const permission = z.enum(['identify', 'upload', 'follow', 'read', 'decide', 'administer', 'operate']);
export type Permission = z.output<typeof permission>;

export const MEDIA_TYPES = {
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  jsonl: 'application/x-ndjson',
  yaml: 'application/yaml',
  bin: 'application/octet-stream',
} as const;
export type DownloadFormat = keyof typeof MEDIA_TYPES;

/**
 * One entry of the route table, under a key such as `GET /v1/imports/{id}`.
 *
 * `input` is flat, and the key says where each part travels: names in braces go into the path, and
 * `idempotencyKey` is a header. The rest is the JSON body of a POST, and otherwise the query.
 */
export type Route = {
  name: string;
  summary: string;
  needs: Permission;
  input: z.ZodObject;
  /** The request's body is a file, so the input travels in the query. */
  upload?: true;
} & (
  | { answer: z.ZodType; status?: 201 | 202 }
  | { download: readonly DownloadFormat[] }
  | { serverSentEvents: z.ZodType }
);

export type RouteTable = Record<`${'GET' | 'POST' | 'DELETE'} /v1/${string}`, Route>;

export const input = z.strictObject;

/** Any text that PostgreSQL can store. */
export const storableText = z
  .string()
  // eslint-disable-next-line no-control-regex -- exactly the character that it cannot
  .regex(/^[^\x00]*$/, 'Must not hold a NUL character')
  .refine(isUnicode, 'Must be valid Unicode');
export const shortText = storableText.min(1).max(1_000);

export const itemKey = z
  .array(shortText)
  .min(1)
  .describe('One entry for each key field. For a composite key, a single entry is split at its commas');

export const idempotencyKey = z
  .string()
  .regex(/^[\x20-\x7e]{1,255}$/, 'Use 1 to 255 printable ASCII characters')
  .optional()
  .describe('Repeating a request with the same key gives the first result; other content is refused');

export const asOfTime = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).optional();

export const effectiveTime = z.union([z.iso.datetime({ offset: true }), z.literal('now')]).optional();

export const PAGE_ITEMS_MAX = 5_000;

export const paging = {
  after: storableText.min(1).max(4_000).optional().describe('The `next` of the previous page'),
  limit: z.int().min(1).max(PAGE_ITEMS_MAX).default(100),
};

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const pageOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> =>
  z.object({ items: z.array(item), next: z.string().nullable().describe('null on the last page') });

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item> }> =>
  z.object({ items: z.array(item) });

export const done = z.object({});

const mistakeSchema = z.object({
  path: z.array(z.union([z.string(), z.int()])).describe('Such as feeds, acme, mode'),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
});
export type Mistake = z.output<typeof mistakeSchema>;

/** RFC 9457. */
export const errorSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string().describe('Stable; branch on this'),
  mistakes: z.array(mistakeSchema).optional().describe('Those of a definition, one by one'),
});
export type ErrorBody = z.output<typeof errorSchema>;
