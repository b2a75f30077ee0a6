import { inMergeSnapshot, keylessOffers, sideBySide } from '@feedwright/offers';
import { command } from '../command';
import { findFeed } from '../imports/find';
import { typedKey } from './typed-values';

export const compareOffers = command('GET /v1/feeds/{feed}/offers', async (context, { feed, key }) =>
  inMergeSnapshot(context.database, await findFeed(context, feed), (merging) =>
    sideBySide(merging, feed, typedKey(merging.products.table.catalog, key)),
  ),
);

export const listKeylessOffers = command('GET /v1/feeds/{feed}/keyless-offers', async (context, input) =>
  inMergeSnapshot(context.database, await findFeed(context, input.feed), (merging) =>
    keylessOffers(merging, input),
  ),
);
