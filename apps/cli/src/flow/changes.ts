import type { Client, HoldName, PlannedChange, PreviewGroup } from '@feedwright/client';
import { renderFamily } from '../render/families';
import { renderChange } from '../render/plan';
import { PAGE_ITEMS, printList } from '../terminal/lists';
import type { Terminal } from '../terminal/terminal';

const whenEmpty = 'No changes.';

export interface ChangeFilters {
  catalog?: string;
  group?: PreviewGroup;
  field?: string;
  search?: string;
  hold?: HoldName;
  sort?: 'file' | 'move';
  family?: string;
}

/** A person reads a plan of several catalogs by families. A filter or a program gets each catalog in turn. */
export async function printChanges(
  api: Client,
  terminal: Terminal,
  id: string,
  { family, ...filters }: ChangeFilters,
): Promise<void> {
  const { catalog: own, parts = {} } = await api.call('GET /v1/imports/{id}', { id });
  const catalogs = [own, ...Object.keys(parts)];
  const isWhole = Object.keys(filters).length === 0 && !terminal.json;
  if (family !== undefined || (isWhole && catalogs.length > 1)) {
    const pages = api.pages('GET /v1/imports/{id}/families', { id, key: family, limit: PAGE_ITEMS });
    return printList(terminal, pages, { render: (items) => items.flatMap(renderFamily), whenEmpty });
  }

  // Problems and corrections name a part's field as `prices.amount`, so people type that here too.
  const [, ofPart, field = filters.field] = /^(.+)\.([^.]+)$/.exec(filters.field ?? '') ?? [];
  const only = ofPart ?? filters.catalog;
  async function* pages(): AsyncIterable<{ items: PlannedChange[] }> {
    for (const catalog of only === undefined ? catalogs : [only])
      yield* api.pages('GET /v1/imports/{id}/changes', { id, ...filters, catalog, field, limit: PAGE_ITEMS });
  }
  return printList(terminal, pages(), {
    render: (items) => items.flatMap((change) => renderChange(change)),
    whenEmpty,
  });
}
