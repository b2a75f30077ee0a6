import type { CatalogView, ItemView } from '@feedwright/client';
import { PackageOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { DownloadButton } from '../api/download-button';
import { useAnswer, usePages } from '../api/queries';
import { itemFilterOf, itemsRequest } from '../api/searches';
import { setFilters, useFilters } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Checkbox } from '../ui/checkbox';
import { SearchField } from '../ui/search-field';
import { optionsOf, Select } from '../ui/select';
import { Empty } from '../ui/states';
import { Paged, Table } from '../ui/table';
import { Value } from '../ui/value';
import { fieldsBesideKey, isNumeric } from '../words/fields';
import { ItemLink } from './item-link';

/** An item's own page has the rest. */
const COLUMNS_MAX = 12;

const EXPORTS = [
  { format: 'xlsx', label: 'Export for Excel' },
  { format: 'csv', label: 'Export as CSV' },
] as const;

export function ItemsTab({ catalog }: { catalog: CatalogView }): ReactNode {
  const shown = itemFilterOf(catalog.name, useFilters());
  const { search, supplier, all } = shown;
  const items = usePages('GET /v1/catalogs/{catalog}/items', itemsRequest(shown));
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }).data?.items ?? [];
  const filling = feeds.filter(
    (feed) => feed.catalog === catalog.name || Object.hasOwn(feed.definition.also ?? {}, catalog.name),
  );
  const suppliers = [...new Set(filling.map((feed) => feed.supplier))];
  const empty =
    search || supplier ? (
      <Empty icon={SearchX} title="No item matches">
        Each word must be in an item’s code or text. {!all && 'Items that are off sale are not included.'}
      </Empty>
    ) : (
      <Empty icon={PackageOpen} title="No items on sale">
        Items appear here once an import is approved.
      </Empty>
    );
  return (
    <div className="card divided">
      <div className="toolbar row apart">
        <div className="row">
          <SearchField
            label="Search items"
            initial={search}
            onSearch={(text) => setFilters({ search: text })}
          />
          {suppliers.length > 1 && (
            <Select
              label="Supplier"
              hideLabel
              options={[{ id: '', label: 'All suppliers' }, ...optionsOf(suppliers)]}
              value={supplier ?? ''}
              onChange={(chosen) => setFilters({ supplier: chosen })}
            />
          )}
          <Checkbox isSelected={all} onChange={(yes) => setFilters({ all: yes ? 'yes' : undefined })}>
            Include items off sale
          </Checkbox>
        </div>
        <div className="row">
          {EXPORTS.map(({ format, label }) => (
            <DownloadButton
              key={format}
              from={(api) => api.download('GET /v1/catalogs/{catalog}/export', { ...shown, format })}
            >
              {label}
            </DownloadButton>
          ))}
        </div>
      </div>
      <Paged query={items} what="the items" empty={empty}>
        {(found) => <ItemsTable catalog={catalog} items={found} />}
      </Paged>
    </div>
  );
}

function ItemsTable({
  catalog: { name, definition },
  items,
}: {
  catalog: CatalogView;
  items: ItemView[];
}): ReactNode {
  const columns = fieldsBesideKey(definition)
    .slice(0, COLUMNS_MAX)
    .map(([label, field]) => ({ label, numeric: isNumeric(field) }));
  return (
    <Table label="Items" headings={['Item', 'Supplier', ...columns]}>
      {items.map(({ supplier, key, active, values, overridden }, place) => (
        <tr key={place}>
          <th scope="row" className="clipped">
            <ItemLink item={{ catalog: name, supplier, key }} />{' '}
            {!active && <Badge tone="warn" label="Off sale" />}
          </th>
          <td className="clipped muted">{supplier}</td>
          {columns.map(({ label, numeric }) => (
            <td key={label} className={numeric ? 'numeric' : 'clipped'}>
              {overridden.includes(label) && <Badge tone="info" label="Edited" />}{' '}
              <Value of={values[label]} />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
