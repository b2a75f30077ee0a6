import { counted } from '@feedwright/words';
import { stringify } from 'yaml';
import { spareHeader, type Column } from './columns';
import { flawsInWords, headerDoubt, keyDoubts, rowDoubts } from './doubts';
import type { Draft, KeyFlaws } from './draft';
import { OWN_CATALOG, type Part, type Table } from './family';
import { vocabularyOf } from './vocabularies';

const MAX_JUMP = '50%';
/** Any other is found only if the file declares it. */
const FOUND_DELIMITERS = [',', ';', '\t', '|'];

const flow = (value: unknown): string =>
  stringify(value, { collectionStyle: 'flow', lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true })
    .trimEnd()
    .replace(/^\[ (.*) \]$/, '[$1]');
/** A file's own text must not be able to end a comment. */
const comment = (text: string): string => `# ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}`;
const entry = (key: string, value: unknown, why?: string): string =>
  `${flow(key)}: ${flow(value)}${why ? ` ${comment(why)}` : ''}`;
const block = (key: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${flow(key)}:`, ...lines.map((line) => `  ${line}`)] : [];

export function printDraft(draft: Draft): string {
  const { fileName, sample, family, key, types, onDuplicate } = draft;
  const name = feedName(fileName);
  const own = family?.own.columns ?? [...types.keys()];
  const parts = family?.parts ?? [];
  const context = contextFields(draft);
  const [spare, header] = [spareHeader(sample), headerDoubt(draft)];
  const catalog = [
    ...keyComments(draft),
    keyLine(key),
    ...block('fields', [
      ...fieldLines(draft, own),
      ...context.map(({ name }) => entry(name, { type: 'text' })),
      ...(spare ? [comment(`"${spare}" is left out. The rows end before it.`)] : []),
    ]),
  ];
  const feed = [
    entry('catalog', OWN_CATALOG),
    comment("partial leaves other items alone. If each file is the supplier's whole range, use snapshot."),
    entry('mode', 'partial'),
    ...(draft.action ? [entry('action', draft.action)] : []),
    ...(header ? [comment(`${header} If the file has no header, run init with --header-row 0.`)] : []),
    ...block('file', fileSettings(draft)),
    ...settingLines(family?.own),
    ...block('columns', [
      ...columnLines(draft, own),
      ...context.map(({ name, from, why }) => entry(name, from, why)),
    ]),
    ...ignoreRows(draft),
    ...guards(draft, own),
    ...(onDuplicate ? [entry('onDuplicate', onDuplicate.winner, onDuplicate.why)] : []),
    ...wayOut(draft.flaws),
    ...block(
      'also',
      parts.flatMap((part) => feedOfPart(draft, part)),
    ),
  ];
  const lines = [
    comment(
      `Drafted from ${sample.whole ? '' : 'the first '}${counted(sample.records.length, 'row')} of ${fileName}.`,
    ),
    ...(family ? [comment(family.about), comment('For a single catalog, run init with --flat.')] : []),
    comment('Check the key and the types, remove the columns that you do not need, and save this. Then:'),
    comment('  feedwright define FILE.yaml'),
    comment(`  feedwright import FILE --feed ${name}`),
    ...block('catalogs', [
      ...block(OWN_CATALOG, catalog),
      ...parts.flatMap((part) => catalogOfPart(draft, part)),
    ]),
    ...block('feeds', block(name, feed)),
  ];
  return `${lines.join('\n')}\n`;
}

const keyLine = (key: Column[]): string =>
  entry(
    'key',
    key.map(({ field }) => field),
  );

const settingLines = (table: Table | undefined): string[] =>
  table?.settings?.map((setting) => entry(...setting)) ?? [];

const fieldLines = ({ types }: Draft, columns: Column[]): string[] =>
  columns.map((column) => {
    const { field, comment: why } = types.get(column) ?? {};
    return field ? entry(column.field, field, why) : comment(`"${column.label}" is left out. ${why}`);
  });

function columnLines(draft: Draft, columns: Column[]): string[] {
  return columns.flatMap((column) => {
    const { field, emptyValues = column.place.emptyValues, percent } = draft.types.get(column) ?? {};
    const { from, ...rules } = { ...column.place, emptyValues, percent, fillDown: fillDownOf(draft, column) };
    return field ? entry(column.field, Object.values(rules).some(Boolean) ? { from, ...rules } : from) : [];
  });
}

const catalogOfPart = (draft: Draft, { catalog, parent, key, doubt, columns }: Part): string[] =>
  block(catalog, [
    entry('belongsTo', parent.field),
    ...(doubt ? [comment(doubt)] : []),
    keyLine(key),
    ...block('fields', fieldLines(draft, columns)),
  ]);

const feedOfPart = (draft: Draft, part: Part): string[] =>
  block(part.catalog, [
    ...settingLines(part),
    ...block('columns', columnLines(draft, part.columns)),
    ...guards(draft, part.columns),
  ]);

/** The group's own column is always filled, and the others while it stays the same. */
function fillDownOf({ filling }: Draft, column: Column): string | true | undefined {
  if (!filling?.columns.includes(column)) return undefined;
  return column === filling.group || nameOf(filling.group);
}

function contextFields({
  readsAllSheets,
  hasHeadings,
  types,
}: Draft): { name: string; from: string; why: string }[] {
  const taken = new Set([...types.keys()].map(({ field }) => field));
  const free = (name: string): string => (taken.has(name) ? free(`${name}_2`) : name);
  return [
    ...(readsAllSheets
      ? [{ name: free('sheet'), from: '$sheet', why: "the sheet's name, such as a brand" }]
      : []),
    ...(hasHeadings
      ? [
          {
            name: free(taken.has('category') ? 'heading' : 'category'),
            from: '$heading',
            why: 'the heading above the row',
          },
        ]
      : []),
  ];
}

function feedName(fileName: string): string {
  const stem = fileName.replace(/^.*[\\/]/s, '').replace(/(\.[a-z]\w*)+$/i, '');
  const words =
    stem
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return words.some((word) => /[a-z]/.test(word)) ? words.join('-').slice(0, 48) : 'supplier';
}

function keyComments(draft: Draft): string[] {
  const flaws = flawsInWords(draft.flaws);
  if (!flaws) return keyDoubts(draft).map(comment);
  return [
    comment(`The file cannot be imported as it stands: this key ${flaws}.`),
    comment("Correct the file, choose another key with --key, or see the feed's last lines."),
  ];
}

/** These drop rows, so a person has to switch them on. */
function wayOut({ unreadable, repeated }: KeyFlaws): string[] {
  return [
    ...(unreadable > 0 ? [comment(entry('onInvalid', 'skip', 'import the rows that have a key'))] : []),
    ...(repeated > 0
      ? [comment(entry('onDuplicate', 'first', 'of the rows with one key, take the first'))]
      : []),
  ];
}

function fileSettings({ sample, notation, stated, readsAllSheets }: Draft): string[] {
  const { encoding = 'utf-8', delimiter, escape, sheet, ignoredSheets, headerRow, headerRows } = sample;
  const leftOut = (sample.partlyAlike ?? []).map((name) => `!${name}`);
  const borrowed = "a guess from the file's other columns";
  return [
    !/^utf-?(8|16)/i.test(encoding) &&
      entry('encoding', encoding, 'check that accented and non-Latin letters look right'),
    headerRow === 0 && entry('headerRow', 0, 'no header; if there is one, run init again with --header-row'),
    headerRows && entry('headerRows', headerRows, 'their parts are joined from the top'),
    escape && entry('escape', escape, 'it stands before each quote inside a cell'),
    delimiter !== undefined &&
      (headerRow === 0 || !FOUND_DELIMITERS.includes(delimiter)) &&
      entry('delimiter', delimiter),
    sheet && headerRow === undefined && entry('records', sheet),
    readsAllSheets &&
      entry('sheet', leftOut.length > 0 ? ['*', ...leftOut] : '*', 'each sheet that has these columns'),
    sheet &&
      !readsAllSheets &&
      headerRow !== undefined &&
      ignoredSheets.length > 0 &&
      entry('sheet', sheet, `not read: ${ignoredSheets.join(', ')}`),
    notation.decimal &&
      entry(
        'decimal',
        notation.decimal,
        stated.decimal ? undefined : vocabularyOf(sample) ? `the standard's, or ${borrowed}` : borrowed,
      ),
    notation.dateOrder && entry('dateOrder', notation.dateOrder, stated.dateOrder ? undefined : borrowed),
  ].filter((line): line is string => Boolean(line));
}

/** `ignoreRows` takes a header, else the letter of a column that has none, else a field. */
const nameOf = ({ place: { from, at }, field }: Column): string =>
  from && at ? field : (from ?? at ?? field);

function ignoreRows(draft: Draft): string[] {
  const { ignored, itemKind, types } = draft;
  const { empty = [], matching = [] } = ignored ?? {};
  const patterns = new Map([...matching].map(([column, pattern]) => [nameOf(column), pattern]));
  const [first] = types.keys();
  if (itemKind && first) patterns.set(nameOf(first), `^[^${itemKind}]|^..`);
  return [
    ...rowDoubts(draft).map(comment),
    ...block('ignoreRows', [
      ...(empty.length > 0 ? [entry('empty', empty.map(nameOf))] : []),
      ...block(
        'matching',
        [...patterns].map(([name, pattern]) => entry(name, pattern)),
      ),
    ]),
  ];
}

function guards({ types }: Draft, columns: Column[]): string[] {
  const wanted = columns.some((column) => types.get(column)?.price === 'named') ? 'named' : 'likely';
  const prices = columns
    .filter((column) => types.get(column)?.price === wanted)
    .map(({ field }) => [field, MAX_JUMP]);
  if (prices.length === 0) return [];
  return block('guards', [
    entry('maxJump', Object.fromEntries(prices), 'a larger move waits for a person'),
    entry('onJump', 'set-aside', 'while the rest of the file goes in'),
  ]);
}
