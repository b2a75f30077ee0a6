import { counted } from '@feedwright/words';
import type { ReactNode } from 'react';
import { usePages } from '../api/queries';
import { ItemLink } from '../catalog/item-link';
import { Section } from '../ui/page';
import { Paged, Table } from '../ui/table';
import { Value } from '../ui/value';

/** Nothing, while every offer belongs to a product. */
export function KeylessOffers({ feed }: { feed: string }): ReactNode {
  const offers = usePages('GET /v1/feeds/{feed}/keyless-offers', { feed, limit: 20 });
  const { count = 0, catalog = '' } = offers.data?.[0] ?? {};
  if (count === 0) return null;
  return (
    <Section title={`${counted(count, 'offer')} with no key`}>
      <div className="card divided">
        <Paged query={offers} what="the offers" empty={null}>
          {(items) => (
            <Table stacks label="Offers with no key" headings={['Supplier', 'Offer', 'Why']}>
              {items.map(({ supplier, key, reason }) => (
                <tr key={[supplier, ...key].join('\n')}>
                  <td data-label="Supplier">
                    <Value of={supplier} />
                  </td>
                  <td data-label="Offer">
                    <ItemLink item={{ catalog, supplier, key }} />
                  </td>
                  <td data-label="Why">{reason}</td>
                </tr>
              ))}
            </Table>
          )}
        </Paged>
      </div>
    </Section>
  );
}
