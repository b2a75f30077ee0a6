import * as z from 'zod';
import { plainName } from '../definition';
import { asideSchema } from '../plan';
import { importViewSchema } from './import-view';
import { input, itemKey, pageOf, paging, shortText, type RouteTable } from './route';

const value = z.string().nullable();

export const reviewItemSchema = asideSchema.extend({
  catalog: z.string(),
  key: z.record(z.string(), z.string()),
  label: value.describe("The live value of the catalog's first text field outside its key"),
  fields: z.array(
    z.object({
      field: z.string(),
      stored: value.describe('What the table holds now'),
      supplied: value.describe("The supplier's latest value"),
    }),
  ),
  since: z.iso.datetime().describe('When it was first set aside'),
  importId: z.uuid().describe('The last import that set it aside'),
});
export type ReviewItem = z.output<typeof reviewItemSchema>;

const feed = plainName;
const items = z
  .array(input({ catalog: plainName.optional().describe("Default: any of the feed's"), key: itemKey }))
  .min(1)
  .max(10_000)
  .optional()
  .describe('Each stands for its whole family. Default: all that wait');

export const REVIEW_ROUTES = {
  'GET /v1/feeds/{feed}/review': {
    name: 'listReview',
    summary: 'The items that are set aside, family by family',
    needs: 'read',
    input: input({
      feed,
      key: z
        .array(shortText)
        .optional()
        .describe('Only the families of these items. A composite key has commas'),
      dismissed: z.boolean().default(false).describe('The dismissed ones, instead of those that wait'),
      ...paging,
    }),
    answer: pageOf(reviewItemSchema),
  },
  'POST /v1/feeds/{feed}/review/accept': {
    name: 'acceptReview',
    summary: "Start an import that gives these items the supplier's values",
    needs: 'decide',
    input: input({ feed, items }),
    status: 202,
    answer: importViewSchema,
  },
  'POST /v1/feeds/{feed}/review/dismiss': {
    name: 'dismissReview',
    summary: "Decline the supplier's values, for as long as the supplier repeats them",
    needs: 'decide',
    input: input({ feed, items }),
    answer: z.object({ dismissed: z.int().describe('How many items stopped waiting') }),
  },
} as const satisfies RouteTable;
