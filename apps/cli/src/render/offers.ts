import type { AnswerOf, OfferOrigin, TracedEntry } from '@feedwright/client';
import { placeInWords } from '@feedwright/contracts/sheets';
import { keyInWords, offersInWords, offerStanding, originInWords } from '@feedwright/words';
import { moment, shorten, table, toned, type Line } from '../terminal/text';

const CELL_CHARACTERS_MAX = 40;

const originOf = (origin: OfferOrigin): string =>
  `${originInWords(origin, placeInWords(origin))} (${moment(origin.at)})`;

export function renderOffers(offers: AnswerOf<'GET /v1/feeds/{feed}/offers'>): Line[] {
  const { items, prefer } = offers;
  const notes = offersInWords(offers);
  if (items.length === 0) return notes;
  const fields = Object.keys(items[0]?.values ?? {});
  // An expression that only names a field has its column already.
  const ranked = [...prefer.entries()].filter(([, expression]) => !fields.includes(expression));
  const [heading = '', ...rows] = table(
    ['supplier', 'offer', ...fields, ...ranked.map(([, expression]) => expression), 'outcome'],
    items.map((offer) => [
      offer.supplier,
      keyInWords(offer.key),
      ...fields.map((field) => shorten(offer.values[field] ?? '', CELL_CHARACTERS_MAX)),
      ...ranked.map(([place]) => offer.ranks[place] ?? ''),
      offerStanding(offer),
    ]),
  );
  const lines = items.flatMap(({ origins }, place) => [
    rows[place] ?? '',
    ...origins.map((origin) => toned('faint', `    ${originOf(origin)}`)),
  ]);
  return [heading, ...lines, ...notes];
}

export function renderWinner(merge: TracedEntry['merge']): Line[] {
  if (!merge?.winner) return [];
  const { key, supplier, origins } = merge.winner;
  return [
    `    won by ${keyInWords(key)} of ${supplier}`,
    ...origins.map((origin) => toned('faint', `        ${originOf(origin)}`)),
  ];
}
