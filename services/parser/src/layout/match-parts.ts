import {
  feedColumns,
  fieldOfPart,
  splitEachHeader,
  type FeedSpec,
  type Problem,
} from '@feedwright/contracts';
import { CONSTANT, EACH_SOURCE, type PartLayout } from '@feedwright/reading';

/** Where one catalog's `fileColumns` were found. */
interface Match extends PartLayout {
  lacking: string[];
  problems: Problem[];
}

/** Takes the sources of `each` out from among the fields. */
export function withEach<Found extends Pick<Match, 'fields' | 'columns' | 'problems'>>(
  spec: FeedSpec,
  found: Found,
): Found & Pick<PartLayout, 'each'> {
  if (!spec.feed.each) return found;
  const fields = found.fields.filter((field) => !field.startsWith(EACH_SOURCE));
  const each = found.columns.slice(fields.length);
  const rules = new Map(feedColumns(spec));
  const isSplit = (field: string): boolean =>
    spec.feed.each?.split !== undefined && rules.get(field)?.from?.[0] === '$value';
  const columns = fields.map((field, place) => (isSplit(field) ? each[0] : found.columns[place]) ?? CONSTANT);
  return { ...found, fields, columns, each, problems: found.problems.map(withEachHint) };
}

function withEachHint(found: Problem): Problem {
  if (found.field?.startsWith(EACH_SOURCE)) {
    const hint = 'each names this column. Under also, each can be optional, for files that lack it.';
    return { ...found, field: null, hint: found.code === 'column.missing' ? hint : found.hint };
  }
  const { path, inner } = splitEachHeader(found.column ?? '') ?? {};
  if (found.code !== 'column.missing' || inner === undefined) return found;
  return {
    ...found,
    message: `No element at ${path} has "${inner}".`,
    hint: `Paths start at that element, and each ../ goes up one step of ${path}. If it may be left out, mark it optional.`,
  };
}

/** The layout of a catalog under `also`, with its fields named as the whole import names them. */
export function asPart(
  spec: FeedSpec,
  { fields, columns, each, lacking, problems }: Match,
): {
  layout: PartLayout;
  lacking: string[];
  problems: Problem[];
} {
  const { catalog } = spec.feed;
  // With only some of a group's columns, the file would seem to drop the records of the others.
  if (spec.feed.each?.optional && each?.length === 0) {
    const { key } = spec.catalog;
    const layout: PartLayout = { fields: key, columns: key.map(() => CONSTANT), absent: true };
    return { layout, lacking: [catalog], problems: [] };
  }
  return {
    layout: { fields, columns, ...(each && { each }) },
    lacking: lacking.map((field) => fieldOfPart(catalog, field)),
    problems: problems.map((found) =>
      found.field === null
        ? { ...found, message: `In ${catalog}: ${found.message}` }
        : {
            ...found,
            field: fieldOfPart(catalog, found.field),
            hint: found.hint?.replace('under columns.', `under also.${catalog}.columns.`) ?? null,
          },
    ),
  };
}
