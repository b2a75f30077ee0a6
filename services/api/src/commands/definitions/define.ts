import * as catalogs from '@feedwright/catalog';
import { Refusal } from '@feedwright/contracts';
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
