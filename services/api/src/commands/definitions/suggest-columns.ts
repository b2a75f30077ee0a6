import { foldHeader, type CatalogDefinition, type Draft, type FeedDefinition } from '@feedwright/contracts';
import { distance } from 'fastest-levenshtein';

const LIKENESS_MIN = 0.7;
const COMPARED_CHARACTERS_MAX = 64;
const PART_CHARACTERS_MIN = 3;

const plain = (name: string): string =>
  foldHeader(name)
    .replace(/[\p{P}\p{S}]/gu, '')
    .slice(0, COMPARED_CHARACTERS_MAX);

function likeness(name: string, header: string): number {
  if (name === '' || header === '') return 0;
  const [shorter, longer] = name.length < header.length ? [name, header] : [header, name];
  const byEdits = 1 - distance(name, header) / longer.length;
  const isPart = shorter.length >= PART_CHARACTERS_MIN && longer.includes(shorter);
  return isPart ? LIKENESS_MIN + (1 - LIKENESS_MIN) * byEdits : byEdits;
}

/**
 * Pairs fields with headers, the likeliest first and each at most once. The headers that the catalog's
 * other feeds use count as names of a field. A `shop` field is never suggested, as no import writes it.
 */
export function suggestColumns(
  catalog: CatalogDefinition,
  feeds: FeedDefinition[],
  headers: string[],
): Draft['matches'] {
  const plainHeaders = headers.map((header) => [header, plain(header)] as const);
  const candidates = Object.entries(catalog.fields)
    .filter(([, { owner }]) => owner !== 'shop')
    .flatMap(([field]) => {
      const names = [
        ...new Set([field, ...feeds.flatMap(({ columns }) => columns?.[field]?.from ?? [])].map(plain)),
      ];
      return plainHeaders.map(([header, text]) => ({
        field,
        header,
        score: Math.max(...names.map((name) => likeness(name, text))),
      }));
    })
    .filter(({ score }) => score >= LIKENESS_MIN)
    .sort((a, b) => b.score - a.score);

  const matches: Draft['matches'] = [];
  for (const { field, header, score } of candidates) {
    if (!matches.some((match) => match.field === field || match.header === header))
      matches.push({ field, header, exact: score === 1 });
  }
  return matches;
}
