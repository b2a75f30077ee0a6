import type { CatalogView } from '@feedwright/client';
import { PackageOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { useAnswer } from '../api/queries';
import { catalogAddress, setFilters, useFilters } from '../shell/addresses';
import { LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import { optionsOf, Select } from '../ui/select';
import { Empty, Loaded } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { EditsTab } from './edits-tab';
import { ItemsTab } from './items-tab';

/** Without a name, it shows the first catalog. */
export function CatalogPage({ name }: { name: string | undefined }): ReactNode {
  const catalogs = useAnswer('GET /v1/catalogs', {});
  return (
    <Loaded query={catalogs} what="the catalog">
      {({ items }) => {
        const catalog = items.find((candidate) => candidate.name === (name ?? candidate.name));
        if (catalog) return <LoadedCatalog catalog={catalog} names={items.map((each) => each.name)} />;
        return (
          <Page title="Catalog">
            <Empty
              icon={PackageOpen}
              title={name ? `There is no catalog named ${name}` : 'No catalog yet'}
              action={<LinkButton href="/">Go to the feeds</LinkButton>}
            >
              A catalog is made together with its first feed.
            </Empty>
          </Page>
        );
      }}
    </Loaded>
  );
}

function LoadedCatalog({ catalog, names }: { catalog: CatalogView; names: string[] }): ReactNode {
  const { name } = catalog;
  const { tab } = useFilters();
  const actions = names.length > 1 && (
    <Select
      label="Catalog"
      hideLabel
      options={optionsOf(names)}
      value={name}
      onChange={(other) => navigate(catalogAddress(other))}
    />
  );
  return (
    <Page title={name} about="The live catalog, as your shop reads it." actions={actions}>
      <Tabs
        label="Parts of the catalog"
        selected={tab}
        onSelect={(id) => setFilters({ tab: id })}
        tabs={[
          { id: 'items', label: 'Items', content: <ItemsTab catalog={catalog} /> },
          { id: 'edits', label: 'Edits by hand', content: <EditsTab catalog={name} /> },
          {
            id: 'review',
            label: 'Edits to review',
            content: <EditsTab catalog={name} onlySupplierChanged />,
          },
        ]}
      />
    </Page>
  );
}
