import {
  OWN_TEXT,
  parsePath,
  printName,
  type Cell,
  type PathStep,
  type Separator,
} from '@feedwright/contracts';
import type { FileSample, NestedList } from '@feedwright/reading';
import { columnsOf, textAt, type Column } from './columns';
import {
  addedColumn,
  DELETES,
  OWN_CATALOG,
  renamed,
  TEXTS,
  type Family,
  type Part,
  type Setting,
} from './family';
import { guessKey, isSoundKey, keyFlaws } from './guess-key';
import { codeRank, suggests } from './header-words';

/** What the name of a list suggests. */
const SOUNDS = {
  variants: /(variant|variation|variante)[sn]?$|^(sku|offer|size|item|article|artikel)s?$/i,
  images: /(image|img|picture|photo|foto)s?(_?(url|link)s?)?$|^(bild(er)?|media|mime|gallery)$/i,
  prices: /(price|preis|prix|prijs)[se]?$|price_?(break|tier)s?$/i,
};
type Kind = keyof typeof SOUNDS;

const ADDRESS = /(^|_)(url|uri|src|source|href|link|path|file(name)?)$/;
/** From how many pieces a price holds. */
const QUANTITY_BREAK =
  /^(lower_bound|(min(imum)?|from)(_order)?(_(qty|quantity))?|qty|quantity|(ab_?)?menge)$|^(qty|quantity)_(from|min)$/;
/** What tells a price from its neighbours, besides that. */
const KIND_OF_PRICE = /type|kind|currency|group|list|country|territory|region|market/;

const OPTION = /size|colou?r|material|option/;
const KEY_CANDIDATES_MAX = 3;

/** A catalog that lists belong to. */
interface Holder {
  catalog: string;
  /** What its children call it. */
  name: string;
  key: Column;
  /** The steps from the record to its own elements. */
  names: string[];
}

interface Drafting {
  sample: FileSample;
  separator: Separator;
  /** The names of the catalogs so far. */
  taken: Column[];
}

/** A document whose records hold lists of variants, images or prices, if a single column identifies those records. */
export function nestedFamily(
  sample: FileSample,
  columns: Column[],
  named: Column[] | undefined,
): Family | undefined {
  const { lists = [], records: rows, format } = sample;
  const separator = format === 'xml' ? '/' : '.';
  const drafting: Drafting = { sample, separator, taken: [addedColumn(OWN_CATALOG, {}, TEXTS)] };
  const divided = divide(drafting, columns, lists);
  if (divided.lists.length === 0) return undefined;
  const [key, ...further] = named ?? guessKey(divided.single, rows) ?? [];
  if (!key || further.length > 0 || !divided.single.includes(key) || !isSoundKey([key], rows))
    return undefined;
  const holder = { catalog: OWN_CATALOG, name: 'product', key, names: [] };
  return {
    about: 'The lists inside each record fill catalogs of their own.',
    keyIsGuessed: !named,
    own: { columns: divided.columns, key: [key], rows },
    parts: divided.lists.flatMap((list) => partsOf(drafting, list, holder)),
  };
}

const pathOf = ({ separator }: Drafting, names: string[]): string =>
  names.map((name) => printName(name, separator)).join(separator);

/** `<variants><item>` is named by its outer element, and `<item><image>` by its inner one. */
function kindOf({ names }: NestedList): Kind | undefined {
  const kinds = names.slice(-2).map((name) => {
    const plain = name.replace(/^.*:/, '');
    return (['images', 'prices', 'variants'] as const).find((kind) => SOUNDS[kind].test(plain));
  });
  return /^items?$/i.test(names.at(-1) ?? '') ? kinds[0] : kinds.at(-1);
}

const isPlain = ({ headers }: NestedList): boolean => headers.every((header) => header === OWN_TEXT);

/**
 * Decides which lists become catalogs, and gives the columns that are left. Plain values become a list field.
 * Elements of a few kinds, such as a net and a retail price, keep their column for each kind.
 */
function divide(
  drafting: Drafting,
  all: Column[],
  found: NestedList[],
): { lists: NestedList[]; single: Column[]; columns: Column[] } {
  const steps = new Map(
    all.map((column) => [column, parsePath(column.label, drafting.separator)?.steps ?? []]),
  );
  const stepAt = (column: Column, { names }: NestedList): PathStep | undefined => {
    const own = steps.get(column) ?? [];
    return names.every((name, at) => own[at]?.name === name) ? own[names.length - 1] : undefined;
  };
  const lists = found.filter((list) => {
    const kind = kindOf(list);
    if (kind === 'images') return true;
    if (isPlain(list)) return false;
    const columns = membersOf(drafting, list);
    if (kind === 'prices' && columns.some(({ field }) => QUANTITY_BREAK.test(field))) return true;
    // Categories with an id are things of their own, although their names recur as kinds do.
    if (kind === 'variants' || columns.some(({ field }) => field === 'sku' || field === 'id')) return true;
    if (drafting.separator === '.' && list.lists.length > 0) return true;
    const selectors = all.flatMap((column) => stepAt(column, list) ?? []);
    const hasKinds = selectors.some(({ conditions }) => conditions.length > 0);
    return !hasKinds && selectors.some(({ position }) => position !== undefined);
  });
  const plain = found.filter((list) => !lists.includes(list) && isPlain(list) && kindOf(list) !== 'prices');
  const single = all.filter((column) => ![...lists, ...plain].some((list) => stepAt(column, list)));
  const columns = [...single];
  for (const list of plain)
    columns.push(addedColumn(nameOf(list), { from: pathOf(drafting, list.names) }, TEXTS, columns));
  return { lists, single, columns };
}

/** Of `<tags><tag>`, the plural. */
function nameOf({ names }: NestedList): string {
  const [last = '', above = ''] = names.toReversed();
  return /s$/i.test(above) ? above : last;
}

function membersOf({ sample }: Drafting, list: NestedList): Column[] {
  const kind = kindOf(list);
  const ownText = kind === 'images' ? 'url' : kind === 'prices' ? 'amount' : 'value';
  const columns = columnsOf({ ...sample, headers: list.headers, records: list.records });
  return renamed(columns, ({ label, field }) => (label === OWN_TEXT ? ownText : field)).map((column) =>
    column.label === OWN_TEXT ? { ...column, place: { from: '$value' } } : column,
  );
}

function catalogNameOf({ taken, separator }: Drafting, list: NestedList, holder: Holder): string {
  const word = addedColumn(kindOf(list) ?? nameOf(list), {}, TEXTS).field;
  // An array is named for all its members, and an element for one.
  const ofAll = separator === '.' ? word : word.replace(/s?$/, 's');
  const plural = /^\w{1,30}$/.test(ofAll) ? ofAll : 'details';
  const isTaken =
    taken.some(({ field }) => field === plural) || (holder.names.length > 0 && plural === 'images');
  const column = addedColumn(isTaken ? `${holder.name} ${plural}` : plural, {}, TEXTS, taken);
  taken.push(column);
  return column.field;
}

function partsOf(drafting: Drafting, list: NestedList, holder: Holder): Part[] {
  const kind = kindOf(list);
  const { records: rows } = list;
  const catalog = catalogNameOf(drafting, list, holder);
  const names = [...holder.names, ...list.names];
  const members = membersOf(drafting, list);

  const divided = divide(drafting, members, list.lists);
  const code = kind === 'variants' ? ownCode(divided.single, rows) : undefined;
  // Only an item that a single field identifies can have children.
  const { single, columns, lists } =
    code && holder.names.length === 0
      ? divided
      : divide(
          drafting,
          members,
          list.lists.filter((inner) => !divided.lists.includes(inner)),
        );

  const from =
    '../'.repeat(list.names.length) + (holder.key.place.from === '$value' ? OWN_TEXT : holder.key.label);
  const parent = addedColumn(holder.name, { from }, { type: 'reference', to: holder.catalog }, columns);
  const position = addedColumn('position', { from: '$index' }, { type: 'integer' }, columns);
  const among = code ? undefined : keyAmongSiblings(kind, single, list);
  const isNumbered = !code && !among;
  const hasPosition = isNumbered || (kind === 'images' && position.field === 'position');

  const settings: Setting[] = [
    ['each', { path: pathOf(drafting, names), optional: list.isSparse || undefined }],
    ...(kind === 'images' && among
      ? [['onDuplicate', 'first', 'an image may be listed twice'] satisfies Setting]
      : []),
    ...(kind === 'variants' ? [] : [DELETES]),
  ];
  const part: Part = {
    catalog,
    parent,
    columns: [
      parent,
      ...columns.map((column) => among?.find(({ field }) => field === column.field) ?? column),
      ...(hasPosition ? [position] : []),
    ],
    key: code ? [code] : [parent, ...(among ?? [position])],
    doubt: isNumbered
      ? 'No value tells these apart, so their order does. It must stay the same from file to file.'
      : undefined,
    rows,
    settings,
  };
  const inner = code && { catalog, name: 'variant', key: code, names };
  return [part, ...(inner ? lists.flatMap((nested) => partsOf(drafting, nested, inner)) : [])];
}

/** A code that no two variants of the sample share, whatever their product. */
function ownCode(columns: Column[], rows: Cell[][]): Column | undefined {
  // A small id may only count a product's variants, and be unique by luck.
  const isCounter = (column: Column): boolean =>
    column.field === 'id' && rows.every((row) => /^\d$/.test(textAt(row, column)));
  const rank = (column: Column): number => (column.field === 'sku' ? Infinity : codeRank(column));
  return columns
    .filter((column) => rank(column) > 1 && !isCounter(column) && !/^(product|parent)_/.test(column.field))
    .sort((a, b) => rank(b) - rank(a))
    .find((column) => isSoundKey([column], rows));
}

/** The columns that tell apart the members of one record. */
function keyAmongSiblings(
  kind: Kind | undefined,
  columns: Column[],
  { records, parents }: NestedList,
): Column[] | undefined {
  const holder: Column = { index: 0, label: '', field: '', place: {} };
  const flawsOf = (key: Column[]): ReturnType<typeof keyFlaws> =>
    keyFlaws(
      [holder, ...key.map((column, at) => ({ ...column, index: at + 1 }))],
      records.map((row, at) => [
        String(parents[at]),
        ...key.map((column) => textAt(row, column) || (column.place.map?.[''] ?? '')),
      ]),
    );
  const isFilled = (column: Column): boolean => flawsOf([column]).unreadable === 0;
  const tellsApart = (key: Column[]): boolean => key.length > 0 && flawsOf(key).repeated === 0;

  if (kind === 'images') {
    const url = columns.find((column) => ADDRESS.test(column.field) && isFilled(column));
    if (url) return [url];
  }
  if (kind === 'prices') {
    const key = columns
      .flatMap((column) => {
        if (QUANTITY_BREAK.test(column.field)) return asBreak(column, records);
        return KIND_OF_PRICE.test(column.field) && !suggests(column, 'money') ? column : [];
      })
      .filter(isFilled);
    return tellsApart(key) ? key : undefined;
  }
  // Amounts and counts change, and an item must keep its key when they do.
  const lasting = columns
    .filter(
      (column) => !suggests(column, 'money') && !suggests(column, 'quantity') && column.field !== 'value',
    )
    .filter((column) => codeRank(column) > 0 || records.every((row) => typeof row[column.index] === 'string'))
    .filter(isFilled)
    .sort((a, b) => codeRank(b) - codeRank(a))
    .slice(0, KEY_CANDIDATES_MAX);
  // Among variants, a size alone may tell the sample's apart, and the next file bring a second colour.
  const options = kind === 'variants' ? lasting.filter(({ field }) => OPTION.test(field)) : [];
  return [options, ...lasting.map((column) => [column]), lasting].find(tellsApart);
}

/** A price that names no quantity holds from one piece. */
function asBreak(column: Column, rows: Cell[][]): Column {
  const texts = rows.map((row) => textAt(row, column));
  return {
    ...column,
    place: { ...column.place, ...(texts.includes('') && { map: { '': '1' } }) },
    type: texts.every((text) => /^\d*$/.test(text)) ? { type: 'integer' } : undefined,
  };
}
