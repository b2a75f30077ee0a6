import { z } from 'zod';

export const sourceSchema = z.strictObject({
  url: z.string(),
  schedule: z.string().optional(),
});

export type SourceDefinition = z.output<typeof sourceSchema>;
