import * as z from 'zod';
import { catalogSchema } from './catalog';
import { feedSchema } from './feed';
import { plainName } from './names';
import { subscriberSchema } from './subscriber';

export * from './action';
export * from './action-schema';
export * from './catalog';
export * from './family';
export * from './feed';
export * from './feed-spec';
export * from './list';
export * from './names';
export * from './offers';
export * from './parts';
export * from './previous-key';
export * from './renamed-fields';
export * from './source';
export * from './subscriber';

export const definitionSchema = z.strictObject({
  catalogs: z.record(plainName, catalogSchema).default({}),
  feeds: z.record(plainName, feedSchema).default({}),
  subscribers: z.record(plainName, subscriberSchema).default({}),
});
export type Definition = z.output<typeof definitionSchema>;

export const definitionKind = z.enum(['catalog', 'feed', 'subscriber']);
export type DefinitionKind = z.output<typeof definitionKind>;

export const isPaused = ({ enabled }: { enabled?: boolean }): boolean => enabled === false;
