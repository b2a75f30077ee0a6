import { rebuildProjection } from '@feedwright/journal';
import { beginEra } from '@feedwright/outbox';
import * as steps from '@feedwright/steps';
import { audit, audited } from './audit';
import { command } from './command';

export const listDeadLetters = command('GET /v1/dead-letters', async ({ database }, { limit }) => ({
  items: await steps.listDeadLetters(database, limit),
}));

export const replayDeadLetter = command('POST /v1/dead-letters/{id}/replay', (context, { id }) =>
  audited(context, 'replayDeadLetter', id, (tx) => steps.replayDeadLetter(tx, context.bus, id)),
);

export const discardDeadLetter = command('DELETE /v1/dead-letters/{id}', (context, { id }) =>
  audited(context, 'discardDeadLetter', id, (tx) => steps.takeDeadLetter(tx, id)),
);

export const takeOver = command('POST /v1/take-over', (context) =>
  audited(context, 'takeOver', 'database', (tx) => beginEra(tx, { isCopy: false })),
);

export const standDown = command('POST /v1/stand-down', (context) =>
  audited(context, 'standDown', 'database', (tx) => beginEra(tx, { isCopy: true })),
);

export const rebuild = command('POST /v1/rebuild', async ({ database, caller }) => {
  await audit(database, caller, 'rebuild');
  return { imports: await rebuildProjection(database) };
});
