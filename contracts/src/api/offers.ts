import * as z from 'zod';
import { plainName } from '../definition';
import { historyEntrySchema } from '../plan';
import { input, pageOf, paging, shortText, type RouteTable } from './route';

const value = z.string().nullable();

const offerOriginSchema = historyEntrySchema
  .pick({ at: true, source: true, importId: true, fileName: true, row: true, sheet: true, actor: true })
  .extend({ fields: z.array(z.string()).describe("The offer's fields that have their values from there") });
export type OfferOrigin = z.output<typeof offerOriginSchema>;

const catalog = z.string().describe('The catalog of the offers');

export const mergedBySchema = z
  .array(z.string())
  .optional()
  .describe("The feeds that merge offers into this supplier's items, if any do");

export const tracedEntrySchema = historyEntrySchema.extend({
  merge: z
    .object({
      catalog,
      winner: z
        .object({ supplier: z.string(), key: z.array(z.string()), origins: z.array(offerOriginSchema) })
        .nullable()
        .describe("Null if no offer was left, or once retention has removed the merge's file"),
    })
    .optional()
    .describe('Set if a merge of offers wrote it'),
});
export type TracedEntry = z.output<typeof tracedEntrySchema>;

const offerSchema = z.object({
  supplier: z.string(),
  key: z.array(z.string()),
  values: z.record(z.string(), value).describe('Of the fields that the feed reads'),
});

const comparedOfferSchema = offerSchema.extend({
  standing: z.enum(['won', 'lost', 'left-out']).describe('left-out: by "where", or as it cannot be compared'),
  ranks: z.array(value).describe('The value of each expression of "prefer"'),
  gives: z.array(z.string()).describe('The columns with their own order that take their value from it'),
  origins: z.array(offerOriginSchema),
});
export type ComparedOffer = z.output<typeof comparedOfferSchema>;

const keylessOfferSchema = offerSchema.extend({ reason: z.string() });
export type KeylessOffer = z.output<typeof keylessOfferSchema>;

export const OFFER_ROUTES = {
  'GET /v1/feeds/{feed}/offers': {
    name: 'compareOffers',
    summary: "A merged product's offers side by side, best first",
    needs: 'read',
    input: input({ feed: plainName, key: z.array(shortText).min(1).describe("The product's") }),
    answer: z.object({
      catalog,
      prefer: z.array(z.string()),
      items: z.array(comparedOfferSchema).describe('The best 50'),
      count: z.int(),
      fault: z.string().nullable().describe('Why the offers cannot be compared'),
      pending: z
        .boolean()
        .describe('The product may not show these offers yet, since a merge of it is still to be applied'),
    }),
  },
  'GET /v1/feeds/{feed}/keyless-offers': {
    name: 'listKeylessOffers',
    summary: 'The offers that belong to no product',
    needs: 'read',
    input: input({ feed: plainName, ...paging }),
    answer: pageOf(keylessOfferSchema).extend({ catalog, count: z.int() }),
  },
} as const satisfies RouteTable;
