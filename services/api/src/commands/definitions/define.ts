import assert from 'node:assert';
import * as catalogs from '@feedwright/catalog';
import { feedColumns, Refusal, splitField, type ColumnRules, type FeedSpec } from '@feedwright/contracts';
import { audit } from '../audit';
import { command } from '../command';
import { applyChange, whileDefining } from './apply';

export const define = command('POST /v1/definition', async (context, { text, files, ...options }) => {
  const source = files ?? text;
  if (source === undefined || (files && text !== undefined))
    throw new Refusal('request.invalid', 'Give either "text" or "files".');
  const { parseDefinition } = await import('../../definitions');
  return applyChange(context, { ...options, sent: parseDefinition(source), source });
});

export const removeFeed = command('DELETE /v1/feeds/{feed}', (context, { feed, ...options }) =>
  applyChange(context, { ...options, remove: { kind: 'feed', name: feed } }),
);

export const removeCatalog = command('DELETE /v1/catalogs/{catalog}', (context, { catalog, ...options }) =>
  applyChange(context, { ...options, remove: { kind: 'catalog', name: catalog } }),
);

export const saveValueMap = command(
  'POST /v1/feeds/{feed}/value-map',
  async (context, { feed: name, field, from, value }) => {
    const { parseDefinition } = await import('../../definitions');
    const { defined } = await applyChange(context, {}, async (tx) => {
      const { version } = await catalogs.loadFeed(tx, context.caller.tenant, name);
      const spec = await catalogs.loadFeedSpec(tx, context.caller.tenant, name);
      const { catalog, field: own } = splitField(field);
      const part = catalog === undefined ? spec : spec.parts?.find(({ feed }) => feed.catalog === catalog);
      const mapped = part && withMapped(part, own, { [from]: value });
      if (!mapped) throw new Refusal('request.invalid', `The feed ${name} fills no field "${field}".`);
      const { also } = spec.feed;
      const feed =
        catalog === undefined
          ? { ...spec.feed, ...mapped }
          : { ...spec.feed, also: { ...also, [catalog]: { ...also?.[catalog], ...mapped } } };
      const sent = parseDefinition(JSON.stringify({ feeds: { [name]: feed } }));
      return { sent, basedOn: { feeds: { [name]: version } } };
    });
    assert(defined[0]);
    return defined[0];
  },
);

/** The columns or the inputs, with these entries in the field's `map`. */
function withMapped(
  spec: FeedSpec,
  field: string,
  entries: ColumnRules['map'],
): Pick<FeedSpec['feed'], 'columns' | 'inputs'> | undefined {
  const rules = new Map(feedColumns(spec)).get(field);
  if (!rules) return undefined;
  const mapped = { [field]: { ...rules, map: { ...rules.map, ...entries } } };
  if (!(field in spec.catalog.fields)) return { inputs: { ...spec.feed.inputs, ...mapped } };
  // A feed without `columns` fills every field, and must still do so once it has them.
  const columns =
    spec.feed.columns ??
    Object.fromEntries(feedColumns(spec).filter(([name]) => name in spec.catalog.fields));
  return { columns: { ...columns, ...mapped } };
}

export const releaseCatalog = command('POST /v1/catalogs/{catalog}/release', (context, { catalog }) =>
  whileDefining(context, async (tx) => {
    const released = await catalogs.releaseCatalog(
      tx,
      await catalogs.loadCatalog(tx, context.caller.tenant, catalog),
    );
    await audit(tx, context.caller, 'releaseCatalog', catalog);
    return released;
  }),
);
