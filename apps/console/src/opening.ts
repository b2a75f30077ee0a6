// A search of a large catalog takes as long as the console takes to load. This small script comes first and starts the
// search that the address names, so that the two run side by side.
import { createClient, type PreviewGroup } from '@feedwright/client';
import { sendingAhead } from './api/head-start';
import { changesRequest, itemFilterOf, itemsRequest } from './api/searches';
import { isWellFormed, linkedToken, storedToken } from './session/stored-token';

const filters = Object.fromEntries(new URLSearchParams(location.search));
const { search, tab, group, catalog, field } = filters;
const [, section, name] = /^\/(\w+)\/([\w-]+)$/.exec(location.pathname) ?? [];
const token = storedToken() ?? linkedToken();

if (search && name && token && isWellFormed(token)) {
  const api = createClient({ url: '', token, transport: sendingAhead });
  if (section === 'catalogs' && (tab ?? 'items') === 'items')
    void api.call('GET /v1/catalogs/{catalog}/items', itemsRequest(itemFilterOf(name, filters)));
  // The other filters mean something only once the plan is known.
  if (section === 'imports' && group && !(filters.hold ?? filters.bin ?? filters.sort)) {
    // The server refuses a group that is none.
    const filter = { id: name, catalog, group: group as PreviewGroup, field, search };
    void api.call('GET /v1/imports/{id}/changes', changesRequest(filter));
  }
}
