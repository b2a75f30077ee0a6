import type { AnswerOf, OfferOrigin } from '@feedwright/client';
import { placeInWords } from '@feedwright/contracts/sheets';
import { offersInWords, offerStanding, originInWords } from '@feedwright/words';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAnswer } from '../api/queries';
import { importAddress, type ItemName } from '../shell/addresses';
import { Badge } from '../ui/badge';
import { Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { Time } from '../ui/time';
import { Value } from '../ui/value';
import { ItemLink } from './item-link';

export function OfferOrigins({ origins }: { origins: OfferOrigin[] }): ReactNode {
  return origins.map((origin, place) => {
    const text = originInWords(origin, placeInWords(origin));
    return (
      <p key={place} className="muted small">
        {origin.importId ? <Link href={importAddress(origin.importId)}>{text}</Link> : text} ·{' '}
        <Time at={origin.at} />
      </p>
    );
  });
}

/** Nothing, unless the item is merged from offers. */
export function ItemOffers({ name }: { name: ItemName }): ReactNode {
  const feeds = useAnswer('GET /v1/catalogs/{catalog}/history', { ...name, limit: 1 }).data?.mergedBy;
  return feeds?.map((feed) => (
    <Section key={feed} title={feeds.length > 1 ? `Offers for ${feed}` : 'Offers'}>
      <OffersOf feed={feed} product={name.key} />
    </Section>
  ));
}

function OffersOf({ feed, product }: { feed: string; product: string[] }): ReactNode {
  const query = useAnswer('GET /v1/feeds/{feed}/offers', { feed, key: product });
  return (
    <Loaded query={query} what="the offers">
      {(offers) => (
        <div className="stack">
          {offers.items.length > 0 && (
            <div className="card divided">
              <OffersTable {...offers} />
            </div>
          )}
          <p className="muted small">{offersInWords(offers).join(' ')}</p>
        </div>
      )}
    </Loaded>
  );
}

function OffersTable({ catalog, items }: AnswerOf<'GET /v1/feeds/{feed}/offers'>): ReactNode {
  const fields = Object.keys(items[0]?.values ?? {});
  return (
    <Table stacks label="Offers" headings={['Offer', 'Supplier', 'Outcome', ...fields, 'From']}>
      {items.map((offer) => (
        <tr key={[offer.supplier, ...offer.key].join('\n')}>
          <td data-label="Offer">
            <ItemLink item={{ catalog, supplier: offer.supplier, key: offer.key }} />
          </td>
          <td data-label="Supplier">
            <Value of={offer.supplier} />
          </td>
          <td data-label="Outcome">
            <Badge tone={offer.standing === 'won' ? 'good' : 'plain'} label={offerStanding(offer)} />
          </td>
          {fields.map((field) => (
            <td key={field} data-label={field}>
              <Value of={offer.values[field]} />
            </td>
          ))}
          <td data-label="From">
            <div>
              <OfferOrigins origins={offer.origins} />
            </div>
          </td>
        </tr>
      ))}
    </Table>
  );
}
