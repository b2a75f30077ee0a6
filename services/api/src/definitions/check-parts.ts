import {
  EACH_NAMES,
  eachNames,
  feedColumns,
  pathMistake,
  referredCatalogs,
  type CatalogDefinition,
  type FeedDefinition,
  type FeedSpec,
} from '@feedwright/contracts';
import type { Checks } from './checks';

type Definitions = Pick<FeedSpec, 'catalog' | 'feed'>;

/** What must hold between a feed and one of the catalogs under its `also`. */
export function checkPart(
  checks: Checks,
  { catalog, feed: part }: Definitions,
  whole: FeedDefinition,
  own: CatalogDefinition,
): void {
  if (part.catalog === whole.catalog)
    return checks.fail(`${part.catalog} is the feed's own catalog, so it cannot be under also.`);
  if (referredCatalogs(own).includes(part.catalog))
    checks.fail(
      `${whole.catalog} refers to ${part.catalog}, which must be filled first. Make ${part.catalog} the feed's catalog, and put ${whole.catalog} under also.`,
    );
  const { belongsTo } = catalog;
  if (belongsTo === undefined) return;
  const rules = new Map(feedColumns({ catalog, feed: part })).get(belongsTo);
  if (!rules && !part.missing.delete)
    checks.at('columns').fail(`Fill ${belongsTo}, which says whose items the file lists.`);
  if (rules?.optional || (rules?.onEmpty ?? 'reject') !== 'reject')
    checks.at('columns', belongsTo).fail('Every record must name its parent.');
}

export function checkEach(checks: Checks, spec: Definitions, isPart: boolean): void {
  const { each } = spec.feed;
  const given = eachNames(spec.feed);
  const columns = feedColumns(spec);
  for (const [name, { from = [], at }] of columns) {
    const place = checks.at(name in spec.catalog.fields ? 'columns' : 'inputs', name);
    const wanted = from.find((header) => EACH_NAMES.includes(header));
    if (wanted === undefined) continue;
    if (!each) place.fail(`${wanted} has a value only with each.`);
    else if (!given.includes(wanted)) place.fail(`This kind of each gives only ${given.join(' and ')}.`);
    else if (from.length > 1 || at) place.fail(`${wanted} is no column, so it has no alternative or letter.`);
  }
  if (!each) return;

  const place = checks.at('each');
  const ways = [each.split, each.columns, each.path].filter((way) => way !== undefined);
  if (ways.length !== 1) return place.fail('Give one of split, columns and path.');
  if (each.split && each.by === undefined) place.fail("Say what stands between the parts, such as by: '|'.");
  if (!each.split && each.by !== undefined) place.at('by').fail('Only split takes this.');
  if (each.columns && Object.keys(each.columns).length === 0) place.at('columns').fail('Must not be empty.');
  if (each.optional && !isPart)
    place
      .at('optional')
      .fail("Every file must have the feed's own items. Only a catalog under also may be absent.");
  if (each.path === undefined) {
    if (!columns.some(([, { from }]) => given.includes(from?.[0] ?? '')))
      place.fail(`No column reads ${given.join(' or ')}, so a row's records would all be the same.`);
    return;
  }
  const mistake = /^(\.\.|\/|\$\.)/.test(each.path)
    ? 'The path must lead into the record, such as MIME_INFO/MIME or variants.'
    : pathMistake(each.path, true);
  if (mistake) place.at('path').fail(mistake);
}
