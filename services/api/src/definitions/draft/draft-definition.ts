import { Refusal, type Cell, type Doubt, type FileSettings } from '@feedwright/contracts';
import { recordKinds, type FileSample } from '@feedwright/reading';
import { counted } from '@feedwright/words';
import { columnsOf, textAt, type Column } from './columns';
import { doubtsOf } from './doubts';
import type { Family, Table } from './family';
import { guessFilling, headingsDivide, sheetsAreOneList } from './guess-context';
import { guessIgnored } from './guess-ignored';
import { guessKey, keyFlaws, likeliestColumn, namedKey, plainItems } from './guess-key';
import { guessType, type TypeGuess } from './guess-type';
import { codeRank, suggests } from './header-words';
import { nestedFamily } from './nested-family';
import type { Draft, Notation } from './draft';
import { printDraft } from './print-draft';
import { shopExport } from './shop-exports';
import { actionOf, vocabularyOf, type Vocabulary } from './vocabularies';

interface Options {
  fileName: string;
  keys?: string[];
  flat?: boolean;
  /** How numbers and dates are written, if a person has said. */
  stated?: Notation;
}

/** A commented definition that imports the sampled file as it stands, or says why none can. */
export function draftDefinition(sample: FileSample, options: Options): { yaml: string; doubts: Doubt[] } {
  const draft = guessDraft(sample, options);
  return { yaml: printDraft(draft), doubts: doubtsOf(draft) };
}

function guessDraft(whole: FileSample, { fileName, keys = [], flat = false, stated = {} }: Options): Draft {
  const [itemKind] = (whole.delimiter !== undefined && recordKinds(whole.records)) || [];
  const own = itemKind ? { ...whole, records: whole.records.filter(([kind]) => kind === itemKind) } : whole;
  const action = actionOf(own);
  const columns = columnsOf(own).filter(({ index }) => !action?.from.includes(own.headers[index] ?? ''));
  const isTable = own.headerRow !== undefined;
  const readsAllSheets = sheetsAreOneList(own, columns);
  const records = readsAllSheets ? [own.records, ...(own.alike ?? [])].flat() : own.records;
  const likeliest = likeliestColumn(columns);
  if (!likeliest) throw new Refusal('request.invalid', 'The file has no columns to draft a definition from.');
  const vocabulary = vocabularyOf(own);
  const standardKey = vocabulary && columns.filter(({ field }) => field === 'sku');
  const named = keys.length > 0 ? namedKey(columns, keys) : standardKey;

  // A feed with an action has no parts, and where a later record replaces an earlier one, their lists would mix.
  const mayDivide = !flat && !action && !vocabulary?.laterRecordWins;
  const family = !mayDivide
    ? undefined
    : isTable
      ? named
        ? undefined
        : shopExport(columns, records)
      : nestedFamily(own, columns, named);
  if (family) {
    const {
      own: { key },
      parts,
      keyIsGuessed,
    } = family;
    return {
      fileName,
      sample: { ...own, records },
      family,
      key,
      keyIsGuessed,
      flaws: familyFlaws(family),
      readsAllSheets,
      hasHeadings: false,
      ...guessTypes([family.own, ...parts], vocabulary, stated),
    };
  }

  const filling = isTable ? guessFilling(columns, records) : undefined;
  const sample = { ...own, records: filling?.records ?? records };
  // Headings and totals would spoil every key, and only a key tells a heading from a sparse product.
  const [provisionalKey = likeliest] =
    named ?? guessKey(columns, plainItems(columns, withoutCopies(columns, sample.records))) ?? [];
  const ignored = isTable
    ? guessIgnored(columns, sample.records, provisionalKey, filling?.columns)
    : undefined;
  const nonItems = new Set([...(ignored?.found.values() ?? [])].flat());
  const items = sample.records.filter((row) => !nonItems.has(row));
  const rows = withoutCopies(columns, items);
  const key = named ?? guessKey(columns, rows) ?? [likeliest];
  const passedOver = !named && !key.includes(likeliest) && codeRank(likeliest) > 0;

  return {
    fileName,
    sample,
    key,
    keyIsGuessed: !named,
    ...settleRepeats(key, rows, items, vocabulary),
    passedOver: passedOver ? { column: likeliest, flaws: keyFlaws([likeliest], rows) } : undefined,
    itemKind,
    action,
    ignored,
    readsAllSheets,
    hasHeadings: headingsDivide(sample, ignored?.found.get('heading') ?? []),
    filling,
    ...guessTypes([{ columns, key, rows }], vocabulary, stated),
  };
}

function familyFlaws({ own: { key, rows, settings = [] } }: Family): Draft['flaws'] {
  if (key.some(({ place }) => place.compute)) return { unreadable: 0, repeated: 0 };
  const flaws = keyFlaws(key, rows);
  return settings.some(([name]) => name === 'onDuplicate') ? { ...flaws, repeated: 0 } : flaws;
}

/** A row that is listed twice says nothing against any key. */
const withoutCopies = (columns: Column[], rows: Cell[][]): Cell[][] => [
  ...new Map(rows.map((row) => [JSON.stringify(columns.map((column) => textAt(row, column))), row])).values(),
];

/** Repeated keys are settled only where that loses nothing: by the file's standard, or because the rows are copies. */
function settleRepeats(
  key: Column[],
  distinctRows: Cell[][],
  allRows: Cell[][],
  vocabulary: Vocabulary | undefined,
): Pick<Draft, 'flaws' | 'onDuplicate'> {
  const flaws = keyFlaws(key, allRows);
  const settled = { ...flaws, repeated: 0 };
  if (vocabulary?.laterRecordWins) {
    const why = 'by the standard, a later record replaces an earlier one';
    return { flaws: settled, onDuplicate: { winner: 'last', why } };
  }
  if (flaws.repeated === 0 || keyFlaws(key, distinctRows).repeated > 0) return { flaws };
  const why = `for ${counted(flaws.repeated, 'exact repeat')} of a row; should such rows ever differ, the first wins`;
  return { flaws: settled, onDuplicate: { winner: 'first', why } };
}

/** A column with two readings takes the stated one, or else the one that the file's other columns prove, if they agree. */
function guessTypes(
  tables: Table[],
  vocabulary: Vocabulary | undefined,
  stated: Notation,
): Pick<Draft, 'types' | 'notation' | 'stated'> {
  const tableOf = new Map(tables.flatMap((table) => table.columns.map((column) => [column, table])));
  function guess(column: Column, file: FileSettings): TypeGuess {
    const { key = [], rows = [] } = tableOf.get(column) ?? {};
    if (column.type) return { field: column.type };
    if (key.includes(column))
      return { field: { type: 'text' }, comment: key === tables[0]?.key ? vocabulary?.caution : undefined };
    return guessType(
      column,
      rows.map((row) => row[column.index] ?? ''),
      file,
    );
  }
  const types = new Map([...tableOf.keys()].map((column) => [column, guess(column, {})]));

  const borrowed = <Setting extends 'decimal' | 'dateOrder'>(
    setting: Setting,
  ): FileSettings[Setting] | undefined => {
    const guesses = [...types.values()];
    const [proved = vocabulary?.notation[setting], other] = new Set(
      guesses.flatMap(({ proved }) => proved?.[setting] ?? []),
    );
    return other === undefined && guesses.some(({ needs }) => needs === setting) ? proved : undefined;
  };
  const notation = {
    decimal: stated.decimal ?? borrowed('decimal'),
    dateOrder: stated.dateOrder ?? borrowed('dateOrder'),
  };
  for (const [column, { needs }] of types) {
    if (!needs || !notation[needs]) continue;
    const settled = guess(column, notation);
    // Whoever settles how a column's amounts are written expects them to be guarded.
    const isAmount =
      needs === 'decimal' &&
      stated.decimal &&
      !settled.price &&
      !settled.percent &&
      !suggests(column, 'quantity');
    types.set(
      column,
      isAmount && settled.field?.type !== 'text'
        ? { ...settled, field: { type: 'decimal' }, price: 'likely' }
        : settled,
    );
  }
  return { types, notation, stated };
}
