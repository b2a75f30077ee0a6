import { keyInWords } from '@feedwright/words';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { catalogAddress, useQueryString } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Page, Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { ItemFields } from './item-fields';
import { ItemHistory } from './item-history';
import { ItemOffers } from './item-offers';
import { RenameButton } from './rename-button';
import { useCatalog } from './use-catalog';

export function ItemPage({ catalog }: { catalog: string }): ReactNode {
  const query = useQueryString();
  const asked = { catalog, supplier: query.get('supplier') ?? '', key: query.getAll('key') };
  const item = useAnswer('GET /v1/catalogs/{catalog}/item', asked);
  // An old link leads to the item under its new key.
  const name = { ...asked, key: item.data?.key ?? asked.key };
  const definition = useCatalog(catalog);
  return (
    <Page
      title={keyInWords(name.key)}
      back={{ label: catalog, href: catalogAddress(catalog) }}
      badge={
        item.data &&
        (item.data.active ? <Badge tone="good" label="On sale" /> : <Badge tone="warn" label="Off sale" />)
      }
      about={`From ${name.supplier}`}
      actions={item.data && definition && <RenameButton name={name} keyFields={definition.key} />}
    >
      <Loaded query={item} what="this item">
        {(loaded) => (
          <>
            <Section title="Values">
              {definition && <ItemFields name={name} item={loaded} definition={definition} />}
            </Section>
            <ItemOffers name={name} />
            <ItemHistory name={name} definition={definition} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
