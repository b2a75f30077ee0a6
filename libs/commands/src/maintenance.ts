import { rebuildProjection } from '@feedwright/journal';
import * as steps from '@feedwright/steps';
import { audit } from './audit';
import { command } from './command';

export const listDeadLetters = command('GET /v1/dead-letters', async ({ database }, { limit }) => ({
  items: await steps.listDeadLetters(database, limit),
}));

export const replayDeadLetter = command(
  'POST /v1/dead-letters/{id}/replay',
  ({ database, bus, caller }, { id }) =>
    database.transaction(async (tx) => {
      await steps.replayDeadLetter(tx, bus, id);
      await audit(tx, caller, 'replayDeadLetter', id);
      return {};
    }),
);

export const discardDeadLetter = command('DELETE /v1/dead-letters/{id}', ({ database, caller }, { id }) =>
  database.transaction(async (tx) => {
    await steps.takeDeadLetter(tx, id);
    await audit(tx, caller, 'discardDeadLetter', id);
    return {};
  }),
);

export const rebuild = command('POST /v1/rebuild', async ({ database, caller }) => {
  await audit(database, caller, 'rebuild');
  return { imports: await rebuildProjection(database) };
});
