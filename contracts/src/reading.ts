import * as z from 'zod';

/** How a file was read, for the preview. */
export const readingSchema = z.object({
  format: z.string().describe('csv, xlsx, xls, xlsb, ods, html, xml, json or jsonl'),
  packing: z.enum(['gz', 'zip']).optional(),
  encoding: z.string().optional(),
  delimiter: z.string().optional(),
  escape: z.string().optional(),
  sheet: z.string().optional(),
  sheets: z
    .array(
      z.object({
        name: z.string(),
        rowsBefore: z.int().describe('The rows of the sheets before it'),
        lastRow: z.int(),
      }),
    )
    .optional()
    .describe(
      'For a feed that reads many sheets: those that were read. Their columns are listed as one table',
    ),
  ignoredSheets: z.array(z.string()),
  headerRow: z.int().optional(),
  headerRows: z.int().optional().describe('Set when the header takes several rows, from headerRow down'),
  headers: z.array(z.string()),
  columns: z.record(z.string(), z.string()).describe('The header that each field was read from'),
  places: z.record(z.string(), z.int()).describe("Each field's column, from 0, since headers may repeat"),
  ignoredColumns: z.array(z.string()),
  absentColumns: z.array(z.string()).describe('Optional fields that this file lacks'),
  hiddenRows: z.int().optional().describe('Rows that the sheet hides, which are read like the others'),
  currencies: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe(
      'What the first records state in a column of currencies, by header, or in text that `extract` strips, by field',
    ),
  notes: z.array(z.string()).describe('What the cells proved, such as a decimal comma'),
});
export type Reading = z.output<typeof readingSchema>;

const sheet = z.string().optional().describe('Needed where several sheets were read');

/** A person's fix for one import's file. The file itself is never altered. */
export const correctionSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('cell'),
    sheet,
    row: z.int().min(1),
    field: z.string(),
    value: z.string(),
  }),
  z.strictObject({ kind: z.literal('alike'), field: z.string(), from: z.string(), value: z.string() }),
  z.strictObject({
    kind: z.literal('exclude'),
    sheet,
    rows: z.array(z.int().min(1)).min(1),
    reason: z.string().min(1),
  }),
]);
export type Correction = z.output<typeof correctionSchema>;
