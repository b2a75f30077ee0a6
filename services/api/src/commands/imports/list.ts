import { z } from 'zod';
import { command } from '../command';
import { findFeed } from './find';
import { notACursor } from './offset';
import { entryOf, SHOWN_STATUS, STANDING, type Standing } from './standing';

// An import that shows as unresolved may be stored as applying. The test on the stored status uses an index.
const LIST = `
  SELECT ${STANDING} FROM feedwright.imports
  WHERE tenant = $1 AND ($2::text IS NULL OR feed = $2) AND ($3::text IS NULL OR catalog = $3)
    AND ($4::text IS NULL OR (status = $4 OR ($4 = 'unresolved' AND status = 'applying')) AND ${SHOWN_STATUS} = $4)
    AND ($5::uuid IS NULL OR (received_at, id) < (SELECT received_at, id FROM feedwright.imports WHERE tenant = $1 AND id = $5))
  ORDER BY received_at DESC, id DESC LIMIT $6`;

export const listImports = command(
  'GET /v1/imports',
  async (context, { feed, catalog, status, after, limit }) => {
    const { database, caller } = context;
    if (feed !== undefined) await findFeed(context, feed);
    if (!z.uuid().optional().safeParse(after).success) throw notACursor();
    const rows = await database.rows<Standing>(LIST, [
      caller.tenant,
      feed ?? caller.feed,
      catalog,
      status,
      after,
      limit + 1,
    ]);
    const items = rows.slice(0, limit).map(entryOf);
    return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
  },
);
