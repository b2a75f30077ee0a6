import { currencyInFormat } from '@feedwright/values';
import { digitShower, serialOfDate, ssfShower, type Place, type Shower } from './shown-text';

/** What a number format says about the meaning of a cell, and how it shows one. */
export interface NumberFormat {
  kind: 'number' | 'date' | 'time';
  currency?: string;
  /** The number is shown with a percent sign: a hundred times as large by `0%`, and as it is by `0"%"`. */
  percent?: 'scaled' | 'as-stored';
  show?: Shower;
}

export const GENERAL: NumberFormat = { kind: 'number' };

const TOKEN = /"[^"]*"?|\[[^\]]*\]?|[\\_*].|General|Standard|[^]/giu;
/** Excel's own limit. */
const CODE_CHARACTERS_MAX = 255;
/** These dates are shown as the reader's computer is set, so the file does not say how they look. */
const SYSTEM_DATE = /^m\/d\/yy$|^\[\$-(F[48]00|x-sys)/i;

/** Those of the built-in formats that look the same in every country. */
const BUILT_IN: Record<number, string> = {
  2: '0.00',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  39: '#,##0.00',
  40: '#,##0.00',
  45: 'mm:ss',
  46: '[h]:mm:ss',
};

/** The formats that a workbook uses without spelling them out: ECMA-376 part 1, 18.8.30. */
export function builtInFormat(id: number): NumberFormat {
  const code = BUILT_IN[id];
  if (code) return parseNumberFormat(code);
  const within = (...ranges: [number, number][]): boolean =>
    ranges.some(([from, to]) => id >= from && id <= to);
  if (within([32, 35], [47, 47], [75, 76], [78, 80])) return { kind: 'time' };
  if (within([14, 22], [27, 36], [50, 58], [71, 81])) return { kind: 'date' };
  return GENERAL;
}

/** The first section of a format code, which is the one for positive numbers. */
interface Section {
  /** The characters that are not quoted, and so may mean something. */
  symbols: string;
  places: Place[];
  currency?: string;
  hasCondition?: boolean;
}

export function parseNumberFormat(wholeCode: string): NumberFormat {
  const code = wholeCode.slice(0, CODE_CHARACTERS_MAX);
  const section = firstSection(code);
  const { symbols, places } = section;
  const text = places.map((place) => ('text' in place ? place.text : ' ')).join('');
  // In "TOP-"0000 the letters start a code, and name no currency.
  const isAmount = places.some((place) => 'digit' in place) && !/^0{2,}$/.test(symbols);
  const currency = section.currency ?? (isAmount ? currencyInFormat(text) : undefined);
  if (currency) return { kind: 'number', currency };

  const kind = kindOf(symbols);
  if (kind !== 'number') return { kind, show: dateShower(code, symbols) };
  const percent = symbols.includes('%') ? 'scaled' : text.trim() === '%' ? 'as-stored' : undefined;
  return { kind, percent, show: numberShower(code, section) };
}

function firstSection(code: string): Section {
  const section: Section = { symbols: '', places: [] };
  const { places } = section;
  for (const token of code.match(TOKEN) ?? []) {
    if (token === ';') break;
    if (token.startsWith('"')) places.push({ text: token.slice(1, -1) });
    else if (token.startsWith('\\')) places.push({ text: token.slice(1) });
    else if (token.startsWith('[$'))
      section.currency ??= /^\[\$([^\]-]*)/.exec(token)?.[1]?.trim() || undefined;
    else if (/^\[(h+|m+|s+)\]$/i.test(token)) section.symbols += 'h';
    else if (/^\[[<=>]/.test(token)) section.hasCondition = true;
    else if (/^(General|Standard)$/i.test(token)) places.push(...ANY_NUMBER);
    else if (token.length === 1) {
      section.symbols += token;
      const isPoint = token === '.' && !places.some((place) => 'point' in place);
      if (isPoint) places.push({ point: true });
      else if ('0#?'.includes(token)) places.push({ digit: token });
      // A comma groups digits, which is no part of a code.
      else if (token !== ',') places.push({ text: token });
    }
  }
  return section;
}

/** What `General` stands for beside a text, as in `General" kg"`. */
const ANY_NUMBER: Place[] = [{ digit: '0' }, { point: true }, ...Array<Place>(15).fill({ digit: '#' })];

function kindOf(symbols: string): NumberFormat['kind'] {
  if (/[yd]/i.test(symbols) && !/[#?]|^[^s]*0/i.test(symbols)) return 'date';
  if (/^[^0#?]*[hs]/i.test(symbols)) return 'time';
  return /^[^0#?]*m[^0#?]*$/i.test(symbols) ? 'date' : 'number';
}

/** A day with its time is left as ISO 8601: such values rarely repeat, so formatting them would be slow. */
function dateShower(code: string, symbols: string): Shower | undefined {
  if (SYSTEM_DATE.test(code) || (/d/i.test(symbols) && /h/i.test(symbols))) return undefined;
  // SSF refuses the bare dots of dd.mm.yyyy.
  const escaped = code.replace(TOKEN, (token) => (token === '.' ? '\\.' : token));
  return symbols.includes('.0') ? undefined : ssfShower(escaped, serialOfDate);
}

function numberShower(code: string, { symbols, places, hasCondition }: Section): Shower | undefined {
  // An exponent, and a comma that divides by a thousand, hide digits.
  if (/e[-+]|,(?![0#?])/i.test(symbols)) return undefined;
  if (/\?\/|\/\?/.test(symbols) || (hasCondition && !/[.,%]/.test(symbols))) return ssfShower(code);
  if (!places.some((place) => 'digit' in place)) return undefined;
  const addsSomething =
    /0.*0|\..*0/.test(symbols) || places.some((place) => 'text' in place && place.text.trim());
  // Old Russian and French workbooks group digits with a space.
  const ungrouped = places.filter((place, at) => {
    const before = places[at - 1];
    return !(
      'text' in place &&
      place.text.trim() === '' &&
      symbols.includes('##0') &&
      before &&
      'digit' in before &&
      before.digit === '#'
    );
  });
  return addsSomething ? digitShower(ungrouped) : undefined;
}
