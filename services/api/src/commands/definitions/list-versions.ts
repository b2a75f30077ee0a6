import { Refusal, type DefinitionVersion, type Page, type Placeholder } from '@feedwright/contracts';
import { command, type Context } from '../command';
import { notACursor } from '../imports/offset';
import { conceal, differencesOf } from './differences';
import { readVersions, type Named, type StoredVersion } from './versions';

async function listVersions(
  { database, caller }: Context,
  of: Named,
  { after, limit }: { after?: string; limit: number },
): Promise<Page<DefinitionVersion>> {
  if (after !== undefined && !/^\d{1,9}$/.test(after)) throw notACursor();
  const stored = await readVersions(database, caller.tenant, of, {
    before: after === undefined ? undefined : Number(after),
    limit: limit + 1,
  });
  if (stored.length === 0 && after === undefined)
    throw new Refusal('not_found', `There is no ${of.kind} named "${of.name}", and none was removed.`);
  // What is a variable in one version is no less secret in another, where it was written out.
  const known = stored.flatMap(({ placeholders }) => placeholders);
  const items = stored.slice(0, limit).map((version, place) => viewOf(version, stored[place + 1], known));
  return { items, next: stored.length > limit ? String(items.at(-1)?.version) : null };
}

function viewOf(
  own: StoredVersion,
  before: StoredVersion | undefined,
  known: Placeholder[],
): DefinitionVersion {
  const { version, at, actor, definition, renamedFrom } = own;
  const placeholders = [...own.placeholders, ...known];
  return {
    version,
    at: at.toISOString(),
    by: actor,
    action: !definition ? 'removed' : renamedFrom ? 'renamed' : before?.definition ? 'updated' : 'created',
    renamedFrom: renamedFrom ?? undefined,
    differences: differencesOf(before?.definition, definition, placeholders),
    definition: conceal(definition, placeholders),
  };
}

export const listCatalogVersions = command('GET /v1/catalogs/{catalog}/versions', (context, input) =>
  listVersions(context, { kind: 'catalog', name: input.catalog }, input),
);

export const listFeedVersions = command('GET /v1/feeds/{feed}/versions', (context, input) =>
  listVersions(context, { kind: 'feed', name: input.feed }, input),
);

export const listSubscriberVersions = command('GET /v1/subscribers/{subscriber}/versions', (context, input) =>
  listVersions(context, { kind: 'subscriber', name: input.subscriber }, input),
);
