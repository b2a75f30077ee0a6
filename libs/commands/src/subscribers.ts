import * as events from '@feedwright/events';
import { audit } from './audit';
import { command } from './command';

export const listSubscribers = command('GET /v1/subscribers', async ({ database, caller }) => ({
  items: await events.listSubscribers(database, caller.tenant),
}));

export const removeSubscriber = command(
  'DELETE /v1/subscribers/{subscriber}',
  ({ database, caller }, { subscriber }) =>
    database.transaction(async (tx) => {
      await events.removeSubscriber(tx, caller.tenant, subscriber);
      await audit(tx, caller, 'removeSubscriber', subscriber);
      return {};
    }),
);

export const replaySubscriber = command(
  'POST /v1/subscribers/{subscriber}/replay',
  async ({ database, caller }, { subscriber, after }) => {
    await events.replaySubscriber(database, caller.tenant, subscriber, after);
    await audit(database, caller, 'replaySubscriber', subscriber);
    return {};
  },
);

export const sendSnapshot = command(
  'POST /v1/subscribers/{subscriber}/snapshot',
  ({ database, caller }, { subscriber }) =>
    database.transaction(async (tx) => {
      await events.requestSnapshot(tx, caller.tenant, { subscriber });
      await audit(tx, caller, 'sendSnapshot', subscriber);
      return {};
    }),
);

export const sendCatalogSnapshot = command(
  'POST /v1/catalogs/{catalog}/snapshot',
  ({ database, caller }, { catalog }) =>
    database.transaction(async (tx) => {
      await events.requestSnapshot(tx, caller.tenant, { catalog });
      await audit(tx, caller, 'sendCatalogSnapshot', catalog);
      return {};
    }),
);
