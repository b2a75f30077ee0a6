import type { AnswerOf, ComparedOffer, OfferOrigin } from '@feedwright/contracts';
import { counted } from './figures';

const WRITERS: Record<OfferOrigin['source'], string> = {
  file: 'a file',
  override: 'an edit',
  undo: 'an undo',
  repair: 'a repair',
  review: 'a review of set-aside items',
  outside: 'a write to the table',
  definition: 'a change of the definition',
};

/** `cost, stock: monday.csv, row 7` */
export function originInWords({ fields, source, fileName, row, actor }: OfferOrigin, place: string): string {
  const writer = fileName === null ? `${WRITERS[source]} by ${actor}` : fileName;
  return `${fields.join(', ')}: ${writer}${row === null ? '' : `, ${place}`}`;
}

export function offerStanding({ standing, gives }: ComparedOffer): string {
  const word = { won: 'Won', lost: 'Lost', 'left-out': 'Left out' }[standing];
  return gives.length > 0 ? `${word}; gives ${gives.join(', ')}` : word;
}

/** The sentences that go with a product's offers. */
export function offersInWords({
  items,
  count,
  prefer,
  fault,
  pending,
}: AnswerOf<'GET /v1/feeds/{feed}/offers'>): string[] {
  return [
    count === 0
      ? 'No supplier offers it.'
      : `The lowest wins, by ${[...prefer, "the supplier's name"].join(', then by ')}.`,
    count > items.length && `These are the best of ${counted(count, 'offer')}.`,
    fault,
    pending && 'A merge is still to be applied, so the product may not show these offers yet.',
  ].filter((sentence) => typeof sentence === 'string');
}
