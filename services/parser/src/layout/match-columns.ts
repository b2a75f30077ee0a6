import {
  ACTION,
  columnIndex,
  columnLetter,
  foldHeader,
  problem,
  readsCell,
  type ColumnRules,
  type FeedSpec,
  type Problem,
} from '@feedwright/contracts';
import { CONSTANT, fileColumns, HEADING, SHEET, type Fill, type Layout } from '@feedwright/reading';
import { distance } from 'fastest-levenshtein';
import { best } from './head';
import { asPart, withEach } from './match-parts';

const COMPARED_CHARACTERS_MAX = 200;

/** So that `Valid From` and `valid-from` fill `valid_from`. A header that is spelled as the feed has it comes first. */
export const foldLoosely = (header: string): string =>
  foldHeader(header).replace(/_|(?<=\p{L})-(?=\p{L})/gu, '');

function namesOf(field: string, rules: ColumnRules): string[] {
  if (!readsCell(rules)) return [];
  return rules.from ?? (rules.at ? [] : [field]);
}

const CONTEXT_COLUMNS = new Map([
  ['$sheet', SHEET],
  ['$heading', HEADING],
]);

/** The columns that `ignoreRows` and `fillDown` name. */
const ruleNames = (spec: FeedSpec): string[] => [
  ...(spec.feed.ignoreRows?.empty ?? []),
  ...Object.keys(spec.feed.ignoreRows?.matching ?? {}),
  ...allColumns(spec).flatMap(([, { fillDown }]) => (typeof fillDown === 'string' ? [fillDown] : [])),
];

/** The columns of all the catalogs that the feed fills. */
const allColumns = (spec: FeedSpec): [string, ColumnRules][] =>
  [spec, ...(spec.parts ?? [])].flatMap((part) =>
    fileColumns(part).map(([field, rules]): [string, ColumnRules] => [
      field,
      part.feed.each?.optional ? { ...rules, optional: true } : rules,
    ]),
  );

/** For each field that is found by its header, the loosely folded headers that it accepts. */
export function wantedHeaders(spec: FeedSpec): { names: string[]; optional: boolean }[] {
  return allColumns(spec)
    .map(([field, rules]) => ({
      names: namesOf(field, rules).map(foldLoosely),
      optional: rules.optional === true,
    }))
    .filter(({ names }) => names.length > 0);
}

/** The headers that the feed reads, for a field or to ignore rows, as it spells them. */
export const spelledHeaders = (spec: FeedSpec): string[] => [
  ...allColumns(spec).flatMap(([field, rules]) => namesOf(field, rules)),
  ...ruleNames(spec),
];

/** Whether the feed reads a column with this header, for a field or to ignore rows. */
function readsHeader(spec: FeedSpec): (header: string) => boolean {
  const read = new Set([
    ...wantedHeaders(spec).flatMap(({ names }) => names),
    ...ruleNames(spec).map(foldLoosely),
  ]);
  return (header) => read.has(foldLoosely(header));
}

export interface ColumnMatch extends Pick<
  Layout,
  'fields' | 'columns' | 'each' | 'parts' | 'ignoreEmpty' | 'ignoreMatching' | 'fills'
> {
  absent: string[];
  problems: Problem[];
}

/** `width` is the number of columns that the file has, with or without a header. */
export function matchColumns(spec: FeedSpec, headers: readonly string[], width: number): ColumnMatch {
  const matchOne = (part: FeedSpec): ColumnMatch => withEach(part, matchCatalog(part, spec, headers, width));
  const own = matchOne(spec);
  if (!spec.parts) return own;
  const fills = own.fills ?? [];
  const parts = spec.parts.map((part) => {
    const { absent, ...found } = matchOne(part);
    // A column is filled down for all parts that read it.
    fills.push(...(found.fills ?? []).filter(({ column }) => !fills.some((fill) => fill.column === column)));
    return asPart(part, { ...found, lacking: absent });
  });
  return {
    ...own,
    ...(fills.length > 0 && { fills }),
    parts: parts.map(({ layout }) => layout),
    absent: [...own.absent, ...parts.flatMap(({ lacking }) => lacking)],
    problems: [...own.problems, ...parts.flatMap(({ problems }) => problems)],
  };
}

function matchCatalog(
  spec: FeedSpec,
  whole: FeedSpec,
  headers: readonly string[],
  width: number,
): ColumnMatch {
  const folded = headers.map(foldHeader);
  const loose = headers.map(foldLoosely);
  const isRead = readsHeader(whole);
  const spoken = new Set(
    allColumns(whole).flatMap(([field, rules]) => namesOf(field, rules).map(foldHeader)),
  );
  const match: ColumnMatch = {
    fields: [],
    columns: [],
    ignoreEmpty: [],
    ignoreMatching: [],
    absent: [],
    problems: [],
  };

  function locate(names: string[], field: string | null, at?: string): number | undefined {
    const [wanted, looselyWanted] = [names.map(foldHeader), names.map(foldLoosely)];
    if (at) {
      const column = columnIndex(at);
      const fits = names.length === 0 || headers.length === 0 || looselyWanted.includes(loose[column] ?? '');
      return column < width && fits ? column : undefined;
    }
    const exact = folded.flatMap((header, column) => (wanted.includes(header) ? [column] : []));
    const found =
      exact.length > 0
        ? exact
        : loose.flatMap((header, column) =>
            looselyWanted.includes(header) && !spoken.has(folded[column] ?? '') ? [column] : [],
          );
    if (found.length > 1) match.problems.push(severalColumns(found, headers, field));
    return found[0];
  }

  function refuseMissing(names: string[], field: string | null, at?: string): void {
    const unread = headers.filter((header) => header && !isRead(header));
    match.problems.push(missingColumn(names, field, at, unread));
  }

  for (const [field, rules] of fileColumns(spec)) {
    const names = namesOf(field, rules);
    const column = readsCell(rules)
      ? locate(names, field, rules.at)
      : (CONTEXT_COLUMNS.get(rules.from?.[0] ?? '') ?? CONSTANT);
    if (column !== undefined) {
      match.fields.push(field);
      match.columns.push(column);
    } else if (rules.optional && !spec.catalog.key.includes(field)) match.absent.push(field);
    // In a delta file it is a problem only of the rows that upsert.
    else if (spec.feed.action && field !== ACTION && !spec.catalog.key.includes(field))
      match.absent.push(field);
    else refuseMissing(names, field, rules.at);
  }

  const unnamedColumn = (name: string): number | undefined =>
    /^[A-Z]{1,2}$/.test(name) && !headers[columnIndex(name)] && columnIndex(name) < width
      ? columnIndex(name)
      : undefined;

  /** A rule names a header, or else a field, or a column without a header by its letter. A rule on a column that may be absent goes with it. */
  function ruleColumn(name: string): number[] {
    const owner = fileColumns(spec).find(
      ([field, rules]) => field === name || namesOf(field, rules).map(foldHeader).includes(foldHeader(name)),
    )?.[0];
    const ofOwner = match.columns[match.fields.indexOf(owner ?? '')];
    const isOwnersHeader = ofOwner !== undefined && folded[ofOwner] === foldHeader(name);
    // A field that is filled from another column keeps its name, even if some header is spelled much like it.
    const byHeader = (): number | undefined =>
      ofOwner === undefined || folded.includes(foldHeader(name)) ? locate([name], null) : undefined;
    const column = isOwnersHeader ? ofOwner : (byHeader() ?? ofOwner ?? unnamedColumn(name));
    if (owner === undefined && column === undefined) refuseMissing([name], null);
    return column === undefined || column < 0 ? [] : [column];
  }

  const { empty = [], matching = {} } = spec.feed.ignoreRows ?? {};
  match.ignoreEmpty = empty.flatMap(ruleColumn);
  for (const [name, pattern] of Object.entries(matching))
    for (const column of ruleColumn(name)) match.ignoreMatching.push([column, pattern]);

  const fills = new Map<number, Fill>();
  for (const [field, { fillDown }] of fileColumns(spec)) {
    const column = match.columns[match.fields.indexOf(field)] ?? CONSTANT;
    if (!fillDown || column < 0) continue;
    for (const within of fillDown === true ? [column] : ruleColumn(fillDown))
      fills.set(column, within === column ? { column } : { column, within });
  }
  if (fills.size > 0) match.fills = [...fills.values()];
  return match;
}

function severalColumns(columns: number[], headers: readonly string[], field: string | null): Problem {
  const names = columns.map((column) => headers[column] ?? '');
  const [name = ''] = names;
  const details = { field, column: name };
  return new Set(names.map(foldHeader)).size === 1
    ? problem(
        'column.doubled',
        `The header "${name}" is in columns ${columns.map(columnLetter).join(' and ')}.`,
        {
          ...details,
          hint: 'Remove or rename all but one, or choose one by its letter with "at".',
        },
      )
    : problem('column.ambiguous', `The columns "${names.join('" and "')}" could each fill ${field}.`, {
        ...details,
        hint: 'Remove one from the file, or from the alternatives in the feed.',
      });
}

function missingColumn(
  names: string[],
  field: string | null,
  at: string | undefined,
  unread: string[],
): Problem {
  const [name] = names;
  if (name === undefined) return problem('column.missing', `The file has no column ${at}.`, { field });
  const gap = (header: string): number =>
    Math.min(
      ...names.map((own) => distance(foldHeader(own), foldHeader(header).slice(0, COMPARED_CHARACTERS_MAX))),
    );
  const nearest = best(unread, (header) => -gap(header))?.slice(0, COMPARED_CHARACTERS_MAX);
  const missing = `The file has no column "${names.join('" or "')}"${at ? ` at ${at}` : ''}.`;
  return problem('column.missing', nearest ? `${missing} The nearest header is "${nearest}".` : missing, {
    field,
    column: name,
    hint: field
      ? `If it was renamed, add the new header under columns.${field}. If it may be left out, mark it optional.`
      : 'ignoreRows or fillDown names this column.',
  });
}
