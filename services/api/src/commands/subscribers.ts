import * as events from '@feedwright/subscriptions';
import { audit, audited } from './audit';
import { command } from './command';
import { subscriberFor } from './source-failure';
import { applyChange } from './definitions/apply';

export const listSubscribers = command('GET /v1/subscribers', async ({ database, caller }) => ({
  items: (await events.listSubscribers(database, caller.tenant)).map((one) => subscriberFor(caller, one)),
}));

export const removeSubscriber = command(
  'DELETE /v1/subscribers/{subscriber}',
  async (context, { subscriber }) => {
    await applyChange(context, { remove: { kind: 'subscriber', name: subscriber }, confirm: [subscriber] });
    return {};
  },
);

export const replaySubscriber = command(
  'POST /v1/subscribers/{subscriber}/replay',
  async ({ database, caller }, { subscriber, after }) => {
    await events.replaySubscriber(database, caller.tenant, subscriber, after);
    await audit(database, caller, 'replaySubscriber', subscriber);
    return {};
  },
);

export const sendSnapshot = command('POST /v1/subscribers/{subscriber}/snapshot', (context, { subscriber }) =>
  audited(context, 'sendSnapshot', subscriber, (tx) =>
    events.requestSnapshot(tx, context.caller.tenant, { subscriber }),
  ),
);

export const sendCatalogSnapshot = command('POST /v1/catalogs/{catalog}/snapshot', (context, { catalog }) =>
  audited(context, 'sendCatalogSnapshot', catalog, (tx) =>
    events.requestSnapshot(tx, context.caller.tenant, { catalog }),
  ),
);
