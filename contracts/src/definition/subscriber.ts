import * as z from 'zod';
import { fieldName, plainName, supplierName } from './names';

export const EVENT_FAMILIES = ['item', 'import', 'alert'] as const;
export const eventFamily = z.enum(EVENT_FAMILIES);
export type EventFamily = z.output<typeof eventFamily>;

const webhook = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'Write an http or https URL' })
    .max(2_000)
    .refine(
      (url) => !URL.canParse(url) || new URL(url).username + new URL(url).password === '',
      'A definition must not hold credentials. Check the signature of each request instead',
    ),
  secret: plainName
    .refine((name) => !name.startsWith('whsec_'), 'Write the name of the secret, not the secret itself')
    .describe('The name of the signing secret'),
  batchSize: z.int().min(1).max(10_000).default(500).describe('The most events in one request'),
});

const kafka = z.strictObject({
  topic: z
    .string()
    .regex(/^[A-Za-z0-9][\w.-]{0,248}$/, 'Use at most 249 letters, digits, ".", "_" and "-"')
    .optional()
    .describe('For the operator alone. Default: feedwright.subscriber.<tenant>.<subscriber>'),
});

export const subscriberSchema = z
  .strictObject({
    catalog: plainName,
    enabled: z.boolean().optional().describe('false pauses it, and its events wait'),
    webhook: webhook.optional(),
    kafka: kafka.optional(),
    events: z.array(eventFamily).min(1).optional().describe('Default: all'),
    suppliers: z.array(supplierName).min(1).optional().describe('Default: all'),
    fields: z.array(fieldName).min(1).optional().describe('Leave out changes that touch none of these'),
    start: z
      .enum(['now', 'earliest', 'snapshot'])
      .default('now')
      .describe('What a new subscriber is sent first'),
  })
  .refine(({ webhook, kafka }) => !webhook !== !kafka, 'Give either "webhook" or "kafka"');

export type SubscriberDefinition = z.output<typeof subscriberSchema>;

export const subscriberStatusSchema = z.object({
  name: z.string(),
  tenant: z.string().nullable(),
  catalog: z.string().nullable(),
  transport: z.string(),
  cursor: z.string(),
  lag: z.int().describe('About how many events it has not yet received'),
  lagSeconds: z.int().describe('The age of the oldest of them'),
  paused: z.boolean(),
  snapshotPending: z.boolean(),
  lastError: z.string().nullable(),
  retryAt: z.iso.datetime().nullable(),
});
export type SubscriberStatus = z.output<typeof subscriberStatusSchema>;
