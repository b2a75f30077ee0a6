import { may } from '@feedwright/access';
import * as catalogs from '@feedwright/catalog';
import { offersOf, type Definition, type ImportEntryView } from '@feedwright/contracts';
import { recentStandings } from '@feedwright/journal';
import { command, type Context } from '../command';
import { findFeed } from '../imports/find';
import { entriesOf } from '../imports/standing';
import { storedDefinition } from './merge';

export const readDefinition = command('GET /v1/definition', async (context, { feed }) => {
  const definition =
    feed === undefined
      ? await storedDefinition(context.database, context.caller.tenant)
      : await definitionOfFeed(context, feed);
  const { stringify } = await import('yaml');
  return {
    name: feed ?? 'feedwright',
    format: 'yaml',
    body: [stringify(definition, { aliasDuplicateObjects: false })],
  };
});

async function definitionOfFeed(context: Context, name: string): Promise<Partial<Definition>> {
  const feed = catalogs.writtenOut(await findFeed(context, name));
  const catalog = await catalogs.loadCatalog(context.database, context.caller.tenant, feed.catalog);
  return { catalogs: { [catalog.name]: catalog.definition }, feeds: { [name]: feed } };
}

export const readDefinitionSchema = command('GET /v1/definition/schema', async () => ({
  ...(await import('../../definitions')).definitionJsonSchema(),
}));

export const listCatalogs = command('GET /v1/catalogs', async ({ database, caller }) => ({
  items: (await catalogs.listCatalogs(database, caller.tenant)).map(({ name, version, definition }) => ({
    name,
    version,
    definition,
  })),
}));

export const listFeeds = command('GET /v1/feeds', async ({ database, caller }, { recent }) => {
  const feeds = await catalogs.listFeeds(database, caller.tenant);
  const names = feeds.map(({ name }) => name);
  const importsOf = new Map<string | null, ImportEntryView[]>();
  for (const entry of await entriesOf(
    database,
    await recentStandings(database, caller.tenant, names, recent),
  )) {
    importsOf.set(entry.feed, [...(importsOf.get(entry.feed) ?? []), entry]);
  }
  return {
    items: feeds.map(({ name, version, supplier, definition }) => ({
      name,
      version,
      catalog: definition.catalog,
      supplier,
      // A source's address may itself be the secret that opens it.
      definition:
        may(caller, 'administer') || offersOf(definition) ? definition : { ...definition, source: undefined },
      recentImports: importsOf.get(name) ?? [],
    })),
  };
});

export const downloadTemplate = command('GET /v1/feeds/{feed}/template', async (context, { feed }) => {
  const { version } = await findFeed(context, feed);
  const spec = await catalogs.loadFeedSpec(context.database, context.caller.tenant, feed);
  const { writeTemplate } = await import('../../spreadsheets');
  return {
    name: `${feed}-template-v${version}`,
    format: 'xlsx',
    body: [await writeTemplate(spec, { feed, version })],
  };
});
