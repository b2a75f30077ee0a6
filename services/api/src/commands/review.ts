import {
  ACTIVE,
  catalogsOfFeed,
  dismissFamilies,
  familiesOnList,
  listReviewEntries,
  loadCatalog,
  waitingFamilies,
  type ReviewEntry,
  type ReviewFamily,
} from '@feedwright/catalog';
import { Refusal, type ReviewItem } from '@feedwright/contracts';
import { announceAlerts } from '@feedwright/feed-health';
import { receive, withNewImport } from '@feedwright/intake';
import { counted, keyInWords } from '@feedwright/words';
import { audit } from './audit';
import { candidatesIn, type NamedItem } from './catalogs/named-items';
import { command, type Context } from './command';
import { findFeed } from './imports/find';
import { labelFieldOf, liveValues } from './imports/labels';
import { viewImport } from './imports/view';

export const listReview = command('GET /v1/feeds/{feed}/review', async (context, input) => {
  const { feed, key: keys, dismissed, ...paging } = input;
  const { database, caller } = context;
  const { supplier } = await findFeed(context, feed);
  const status = dismissed ? 'dismissed' : 'waiting';
  const families =
    keys &&
    (await familiesOf(
      context,
      feed,
      keys.map((key) => ({ key: [key] })),
    ));
  const page = await listReviewEntries(
    database,
    { tenant: caller.tenant, feed },
    { status, families, ...paging },
  );
  const shown = new Map<ReviewEntry, ReviewItem>();
  for (const name of new Set(page.items.map(({ catalog }) => catalog))) {
    const entries = page.items.filter(({ catalog }) => catalog === name);
    const catalog = await loadCatalog(database, caller.tenant, name);
    const live = await liveValues(
      database,
      catalog,
      supplier,
      entries.map(({ wish }) => wish.key),
    );
    const label = labelFieldOf(catalog) ?? '';
    for (const [place, entry] of entries.entries()) {
      const { key, fields, ...aside } = entry.wish;
      const stored = live[place] ?? {};
      shown.set(entry, {
        dismissed: dismissed || undefined,
        catalog: name,
        key: Object.fromEntries(catalog.definition.key.map((field, part) => [field, key[part] ?? ''])),
        label: stored[label] ?? fields.find(({ field }) => field === label)?.new ?? null,
        fields: fields
          .filter(({ field }) => field !== ACTIVE)
          .map(({ field, new: supplied }) => ({ field, stored: stored[field] ?? null, supplied })),
        since: entry.since.toISOString(),
        importId: entry.importId,
        ...aside,
      });
    }
  }
  return { ...page, items: page.items.flatMap((entry) => shown.get(entry) ?? []) };
});

export const acceptReview = command(
  'POST /v1/feeds/{feed}/review/accept',
  async (context, { feed, items }) => {
    const { database, blobs, caller } = context;
    const { definition, supplier } = await findFeed(context, feed);
    const families = await familiesOf(context, feed, items);
    if (families.length === 0) throw new Refusal('not_found', `No item waits in the review list of ${feed}.`);
    const started = await withNewImport(blobs, async ({ id, folder }) => {
      const request = await blobs.put(`${folder}accepted.json`, JSON.stringify(families));
      const source = { kind: 'override', request, reviewOf: feed } as const;
      return database.transaction((tx) =>
        receive(tx, caller, id, { catalog: definition.catalog, supplier, source }),
      );
    });
    return viewImport(context, started);
  },
);

export const dismissReview = command(
  'POST /v1/feeds/{feed}/review/dismiss',
  async (context, { feed, items }) => {
    const { database, caller } = context;
    const list = { tenant: caller.tenant, feed };
    const families = await familiesOf(context, feed, items);
    const dismissed = await database.transaction(async (tx) => {
      const count = await dismissFamilies(tx, list, families);
      const keys = items?.map(({ key }) => keyInWords(key)).join(', ') ?? counted(count, 'item');
      if (count > 0) await audit(tx, caller, 'dismissReview', `${feed}: ${keys}`);
      return count;
    });
    await announceAlerts(database, list);
    return { dismissed };
  },
);

/** Without `items`, all that wait. */
async function familiesOf(context: Context, feed: string, items?: NamedItem[]): Promise<ReviewFamily[]> {
  const { database, caller } = context;
  const list = { tenant: caller.tenant, feed };
  const { definition } = await findFeed(context, feed);
  if (!items) return waitingFamilies(database, list);
  const unfound = new Set(items);
  const families: ReviewFamily[] = [];
  for (const catalog of catalogsOfFeed(definition)) {
    const candidates = await candidatesIn(context, catalog, unfound);
    const identities = candidates.map(({ identity }) => identity);
    const listed = await familiesOnList(database, list, catalog, identities);
    for (const { item, identity } of candidates) {
      const family = listed.get(identity);
      if (!family) continue;
      families.push(family);
      unfound.delete(item);
    }
  }
  const [missed] = unfound;
  if (missed)
    throw new Refusal('not_found', `${keyInWords(missed.key)} is not in the review list of ${feed}.`);
  return families;
}
