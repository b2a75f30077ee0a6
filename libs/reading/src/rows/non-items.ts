export type NonItem = 'total' | 'heading' | 'label';

/** A row as trimmed texts, with '' for an empty cell. */
type Row = readonly string[];

const TOTAL_WORDS =
  '(?:(?:grand|sub|sous|page)[ -]?)?(?:totals?|totale|totaal)(?: g[ée]n[ée]ral)?|sum|(?:zwischen|gesamt|end)?summe|gesamt(?:ergebnis)?|eindtotaal|suma|razem|итого|всего|合计|总计|小计';
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL_WORDS})\\s*:?$`, 'i');
/** As in `Total Fruit` and `Fruit Total`, but also in the names of some products. */
const WITH_TOTAL = new RegExp(`^(?:${TOTAL_WORDS})[\\s:]|\\s(?:${TOTAL_WORDS}):?$`, 'i');
const KEY_LABEL =
  /^(?:sku|id|code|ean|gtin|ref(?:erence)?|артикул|код|(?:art(?:icle|ikel)?|item|product|part|order|bestell)[\s._-]*(?:n[or]\.?|number|nummer|code|id)?)$/i;
const NUMBER = /^\P{L}*\d\P{L}*$/u;
/** What this share of the rows have is usual. */
const USUAL = 0.6;

const hasDigit = (text: string): boolean => /\d/.test(text);
const hasSpace = (text: string): boolean => /\s/.test(text);
const hasLetter = (text: string): boolean => /\p{L}/u.test(text);
/** `Phones` or `Small parts`, but not `A-5`, `TEA` or `blue-shirt`. */
const isProse = (text: string): boolean =>
  hasLetter(text) && (hasSpace(text) || (!hasDigit(text) && /\p{Lu}\p{Ll}|\p{Lo}/u.test(text)));

export const isTotalLabel = (text: string): boolean => ONLY_TOTAL.test(text) || WITH_TOTAL.test(text);

const PLAIN_CODE = /^[^ \d]*\d[^ ]*$/;

/** A quick first test. A key with a digit and no space is always taken for an item's. */
export const mayBeNoItem = (key: string): boolean => !PLAIN_CODE.test(key);

/**
 * Gives the function that says what a row is, if it does not look like an item. `rows` show what is usual in the
 * file, and `amounts` are the columns of prices. Many products lack most values, so that alone is never enough:
 * the key must also read like words, or be unlike the other keys.
 */
export function nonItemFinder(
  rows: readonly Row[],
  keyColumn: number,
  amounts: readonly number[],
): (row: Row) => NonItem | undefined {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const others = Array.from({ length: width }, (_, column) => column).filter(
    (column) => column !== keyColumn,
  );
  const full = fullRows(rows).filter((row) => !row.some((text) => ONLY_TOTAL.test(text)));
  const isUsual = (column: number, test: (text: string) => boolean): boolean =>
    full.filter((row) => test(row[column] ?? '')).length > full.length * USUAL;
  const filled = others.filter((column) => isUsual(column, Boolean));
  const numeric = filled.filter((column) => isUsual(column, (text) => NUMBER.test(text)));
  const keysHaveDigits = isUsual(keyColumn, hasDigit);
  const keysLackSpaces = isUsual(keyColumn, (text) => !hasSpace(text));

  return (row) => {
    const at = (column: number): string => row[column] ?? '';
    const key = at(keyColumn);
    if (!mayBeNoItem(key)) return undefined;
    const isUnlike =
      key === '' ||
      (keysHaveDigits && !hasDigit(key) && /\p{L}{3}|\p{Lo}/u.test(key)) ||
      (keysLackSpaces && hasSpace(key));
    const words = row.filter(hasLetter);
    const lacking = filled.filter((column) => at(column) === '');
    const label = key || (words[0] ?? '');

    const lacksText = lacking.some((column) => !numeric.includes(column));
    if (ONLY_TOTAL.test(label) && (key !== '' || words.length === 1)) return 'total';
    if (WITH_TOTAL.test(label) && words.length === 1 && (isUnlike || lacksText)) return 'total';

    const hasOnlyWords = words.length > 1 && !row.some(hasDigit);
    const namesNumbers = numeric.some((column) => hasLetter(at(column)));
    if (hasOnlyWords && KEY_LABEL.test(key) && (isUnlike || namesNumbers)) return 'label';
    if (!row.some(hasDigit) && namesNumbers && isUnlike && (key === '' || isProse(key))) return 'label';

    const isBare = words.length === 1 && lacking.length * 2 > filled.length && !amounts.some(at);
    return isBare && (isUnlike || (isProse(key) && !hasDigit(key) && lacking.length > 1))
      ? 'heading'
      : undefined;
  };
}

/** Without the rows that have at most half as many cells as a full one. */
export function fullRows<R extends Row>(rows: readonly R[]): R[] {
  const counts = rows.map((row) => row.filter(Boolean).length);
  const usual = counts.toSorted((a, b) => a - b)[Math.floor(counts.length * 0.75)] ?? 0;
  return rows.filter((_, at) => (counts[at] ?? 0) * 2 > usual);
}
