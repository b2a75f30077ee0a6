import {
  feedColumns,
  fieldOfColumn,
  offersOf,
  type Definition,
  type FeedDefinition,
  type FeedSpec,
} from '@feedwright/contracts';
import { compileOffers, withOfferInputs } from '@feedwright/offers';
import { valueTypeOf } from '@feedwright/values';
import { checkFormulas } from './check-formulas';
import type { Checks } from './checks';

type Spec = Omit<FeedSpec, 'basis'>;

const FOR_FILES = 'This is a setting for files, and the source of this feed is a catalog.';
const FOR_OFFERS = 'This chooses among offers, so the feed needs a catalog as its source.';

const placeOf = (checks: Checks, { catalog }: Spec, name: string): Checks =>
  checks.at(name in catalog.fields ? 'columns' : 'inputs', name);

/** Checks how a feed shapes its rows, which may be a file's or another catalog's items. */
export function checkShaping(checks: Checks, spec: Spec, whole: Definition): void {
  const name = offersOf(spec.feed);
  if (name === undefined) {
    if (spec.feed.prefer) checks.at('prefer').fail(FOR_OFFERS);
    for (const [column, rules] of feedColumns(spec))
      for (const setting of ['prefer', 'combine'] as const)
        if (rules[setting]) placeOf(checks, spec, column).at(setting).fail(FOR_OFFERS);
    return checkFormulas(checks, spec);
  }
  const source = checks.at('source', 'catalog').find('catalog', name, whole.catalogs);
  if (!source) return;
  const circle = wayBack(spec.feed.catalog, name, Object.values(whole.feeds));
  if (circle)
    checks
      .at('source', 'catalog')
      .fail(`Catalogs would feed each other for ever: ${[name, ...circle].join(' → ')}.`);
  checkSettings(checks, spec);
  const shaped = withOfferInputs(spec, source);
  checkFormulas(checks, { ...shaped, feed: { ...shaped.feed, where: undefined } });
  // Compiling takes sound fields and columns for granted.
  if (checks.mistakes.length > 0) return;
  for (const { path, message } of compileOffers(shaped, source).mistakes) checks.at(...path).fail(message);
}

/** The catalogs through which the first one feeds `to`, if it does. */
function wayBack(
  from: string,
  to: string,
  feeds: FeedDefinition[],
  seen = new Set<string>(),
): string[] | undefined {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const feed of feeds) {
    const rest = offersOf(feed) === from && wayBack(feed.catalog, to, feeds, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

function checkSettings(checks: Checks, spec: Spec): void {
  const { feed, catalog } = spec;
  for (const setting of ['also', 'each', 'action', 'ignoreRows', 'frozenAfter', 'previousKey'] as const)
    if (feed[setting] !== undefined) checks.at(setting).fail(FOR_FILES);
  for (const setting of Object.keys(feed.file))
    if (setting !== 'timeZone') checks.at('file', setting).fail(FOR_FILES);
  if (feed.onDuplicate !== 'reject')
    checks.at('onDuplicate').fail('"prefer" chooses among the offers with one key.');
  if (feed.missing.afterFiles > 1)
    checks
      .at('missing', 'afterFiles')
      .fail("A product goes off sale with its last offer. Set this on the suppliers' feeds.");

  for (const [name, rules] of feedColumns(spec)) {
    const { prefer, combine } = rules;
    const place = placeOf(checks, spec, name);
    for (const setting of ['at', 'optional', 'fillDown'] as const)
      if (rules[setting]) place.at(setting).fail(FOR_FILES);
    if (prefer && combine) place.fail('Give only one of "prefer" and "combine".');
    if ((prefer ?? combine) && catalog.key.includes(name))
      place.fail('All offers of a product have the same key.');
    const field = fieldOfColumn(spec, name);
    const type = valueTypeOf(field);
    if (combine && (type === 'list' || (type !== 'number' && (combine === 'sum' || combine === 'count'))))
      place.at('combine').fail(`${name} is ${field.type}, so it cannot hold a ${combine}.`);
  }
}
