import { z } from 'zod';
import { plainName } from './names';

export const subscriberSchema = z.strictObject({
  catalog: plainName,
});

export type SubscriberDefinition = z.output<typeof subscriberSchema>;
