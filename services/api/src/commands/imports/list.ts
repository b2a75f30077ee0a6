import { requireOwnFeed } from '@feedwright/access';
import { listStandings } from '@feedwright/journal';
import * as z from 'zod';
import { command } from '../command';
import { findFeed } from './find';
import { notACursor } from './offset';
import { entriesOf } from './standing';

export const listImports = command(
  'GET /v1/imports',
  async (context, { feed, catalog, status, after, limit }) => {
    const { database, caller } = context;
    if (feed !== undefined) requireOwnFeed(caller, feed);
    if (!z.uuid().optional().safeParse(after).success) throw notACursor();
    const rows = await listStandings(database, {
      tenant: caller.tenant,
      feed: feed ?? caller.feed,
      withFollowUps: caller.feed === null,
      catalog,
      status,
      after,
      limit: limit + 1,
    });
    // A feed that was removed still has its imports.
    if (feed !== undefined && rows.length === 0) await findFeed(context, feed);
    const items = await entriesOf(database, rows.slice(0, limit));
    return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  },
);
