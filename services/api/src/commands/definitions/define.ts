import * as catalogs from '@feedwright/catalog';
import { Refusal } from '@feedwright/contracts';
import { audit } from '../audit';
import { command } from '../command';
import { findImport } from '../imports/find';
import { applyChange, whileDefining, wholeOf } from './apply';
import { checkWhole, storedDefinition } from './merge';

export const define = command(
  'POST /v1/definition',
  async (context, { text, files, rehearseOn, ...options }) => {
    const source = files ?? text;
    if (source === undefined || (files && text !== undefined))
      throw new Refusal('request.invalid', 'Give either "text" or "files".');
    const { parseDefinition } = await import('../../definitions');
    const tried = rehearseOn === undefined ? undefined : await findImport(context, rehearseOn);
    return applyChange(context, { ...options, sent: parseDefinition(source), source, tried });
  },
);

export const checkDefinition = command('POST /v1/definition/check', async (context, { text }) => {
  const { parseDefinition } = await import('../../definitions');
  const sent = parseDefinition(text);
  await context.database.transaction(async (tx) => {
    const stored = await storedDefinition(tx, context.caller.tenant);
    await checkWhole(tx, context, { stored, sent, whole: wholeOf(stored, sent, []) }, [], text);
  });
  return sent;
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
