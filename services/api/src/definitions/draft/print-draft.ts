import { cellText, type Cell, type FileSettings } from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';
import { counted } from '@feedwright/words';
import { stringify } from 'yaml';
import type { Column } from './columns';
import type { TypeGuess } from './guess-type';

interface KeyFlaws {
  unreadable: number;
  repeated: number;
}

export interface Draft {
  fileName: string;
  sample: FileSample;
  key: Column[];
  keyIsGuessed: boolean;
  flaws: KeyFlaws;
  /** The column that sounds like the key and cannot be it. */
  passedOver?: { column: Column; flaws: KeyFlaws };
  ignored?: { headings: Cell[][]; empty: Column[] };
  types: Map<Column, TypeGuess>;
  notation: Pick<FileSettings, 'decimal' | 'dateOrder'>;
}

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
  const { fileName, sample, key, types } = draft;
  const name = feedName(fileName);
  const fields = [...types].map(([{ field: fieldName, label }, { field, comment: why }]) =>
    field ? entry(fieldName, field, why) : comment(`"${label}" is left out. ${why}`),
  );
  const columns = [...types].flatMap(([{ field: fieldName, place }, { field, emptyValues }]) =>
    field ? entry(fieldName, place.at || emptyValues ? { ...place, emptyValues } : place.from) : [],
  );
  const catalog = [
    ...keyComments(draft),
    entry(
      'key',
      key.map(({ field }) => field),
    ),
    ...block('fields', fields),
  ];
  const feed = [
    entry('catalog', 'products'),
    comment("partial leaves other items alone. If each file is the supplier's whole range, use snapshot."),
    entry('mode', 'partial'),
    ...block('file', fileSettings(draft)),
    ...block('columns', columns),
    ...ignoreRows(draft),
    ...wayOut(draft.flaws),
  ];
  const lines = [
    comment(
      `Drafted from ${sample.whole ? '' : 'the first '}${counted(sample.records.length, 'row')} of ${fileName}.`,
    ),
    comment('Check the key and the types, remove the columns that you do not need, and save this. Then:'),
    comment('  feedwright define FILE.yaml'),
    comment(`  feedwright import FILE --feed ${name}`),
    ...block('catalogs', block('products', catalog)),
    ...block('feeds', block(name, feed)),
  ];
  return `${lines.join('\n')}\n`;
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

function flawsInWords({ unreadable, repeated }: KeyFlaws): string {
  return [
    unreadable > 0 && `is empty or unreadable in ${counted(unreadable, 'row')}`,
    repeated > 0 && `repeats an earlier row's in ${counted(repeated, 'row')}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

function keyComments({ flaws, keyIsGuessed, passedOver }: Draft): string[] {
  if (flawsInWords(flaws)) {
    return [
      comment(`The file cannot be imported as it stands: this key ${flawsInWords(flaws)}.`),
      comment("Correct the file, choose another key with --key, or see the feed's last lines."),
    ];
  }
  const whyNot = passedOver && flawsInWords(passedOver.flaws);
  return [
    ...(keyIsGuessed
      ? [comment('A guess: this tells the rows apart. It must also stay the same from file to file.')]
      : []),
    ...(whyNot ? [comment(`"${passedOver.column.label}" would be the usual key, but it ${whyNot}.`)] : []),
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

function fileSettings({ sample, notation }: Draft): string[] {
  const { encoding = 'utf-8', delimiter, sheet, ignoredSheets, headerRow } = sample;
  const borrowed = "a guess from the file's other columns";
  return [
    !/^utf-?(8|16)/i.test(encoding) &&
      entry('encoding', encoding, 'check that accented and non-Latin letters look right'),
    headerRow === 0 && entry('headerRow', 0, 'the file has no header'),
    headerRow === 0 && delimiter !== undefined && entry('delimiter', delimiter),
    sheet && headerRow === undefined && entry('records', sheet),
    sheet &&
      headerRow !== undefined &&
      ignoredSheets.length > 0 &&
      entry('sheet', sheet, `not read: ${ignoredSheets.join(', ')}`),
    notation.decimal && entry('decimal', notation.decimal, borrowed),
    notation.dateOrder && entry('dateOrder', notation.dateOrder, borrowed),
  ].filter((line): line is string => Boolean(line));
}

function ignoreRows({ ignored }: Draft): string[] {
  if (!ignored) return [];
  const example = (ignored.headings[0] ?? [])
    .map((cell) => cellText(cell).trim())
    .filter(Boolean)
    .join(' ');
  return [
    comment(
      `Skips what looks like a heading or a footnote: ${counted(ignored.headings.length, 'row')}, such as "${example.slice(0, 50)}".`,
    ),
    ...block('ignoreRows', [
      entry(
        'empty',
        ignored.empty.map(({ label }) => label),
      ),
    ]),
  ];
}
