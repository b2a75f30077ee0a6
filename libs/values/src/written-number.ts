import { currencyOf } from './currency';
import { decimalOf, type Decimal } from './decimal';

/** What a number means under each decimal separator that it allows. One that needs none has `either`. */
export interface WrittenNumber {
  either?: Decimal;
  '.'?: Decimal;
  ','?: Decimal;
  currency?: string;
}

const CHARACTERS_MAX = 1_000;

/** `1,234`: the only shape in which a separator may mark either decimals or thousands. */
export const TWO_READINGS = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

const SIMPLE = /^(-?)(\d+)([.,])(\d+)$/;
const SIGN = '([-+−–]?)';
const WORD = '([\\p{L}\\p{Sc}]{1,5}(?:\\.(?!\\d)|(?<=\\p{L})\\.)?)?';
const DIGITS = "([.,]?\\d(?:[\\d.,'’ ]*\\d)?)";
/** An exponent, or no cents as in `12,-` and `12.`. */
const ENDING = '(?:[eE]([-+]?\\d{1,3})|([.,])[-–—]{0,2})?';
const DECORATED = new RegExp(`^${SIGN} ?${WORD} ?${SIGN} ?${DIGITS}${ENDING} ?(-?) ?${WORD}$`, 'u');
const BRACKETED = /^\((.*)\)$/;
/** In threes, or in India's twos before the last three, with one mark throughout. */
const GROUPED = /^[1-9](?:\d{0,2}(\D)\d{3}(?:\1\d{3})*|\d?(,)(?:\d{2},)+\d{3})$/;
/** As Chinese and Japanese keyboards type ASCII. Normalising everything would read `10²` as 102. */
const FULL_WIDTH = /[！-～]/g;
const ONLY_DIGITS = /^\d*$/;

export function readWrittenNumber(text: string): WrittenNumber | undefined {
  if (text.length > CHARACTERS_MAX) return undefined;
  const simple = SIMPLE.exec(text);
  if (simple && !TWO_READINGS.test(text)) {
    const decimal = decimalOf(simple[1] === '-', simple[2] ?? '', simple[4] ?? '');
    return simple[3] === '.' ? { '.': decimal } : { ',': decimal };
  }

  const spaced = text.replace(FULL_WIDTH, (wide) => wide.normalize('NFKC')).replace(/\s+/g, ' ');
  const inBrackets = BRACKETED.exec(spaced)?.[1];
  const match = DECORATED.exec(inBrackets ?? spaced);
  if (!match) return undefined;
  const [, outerSign, before, innerSign, digits = '', exponent, bareMark = '', endSign, after] = match;
  const sign = `${inBrackets === undefined ? '' : '-'}${outerSign}${innerSign}${endSign}`;
  const word = before ?? after;
  const currency = word && currencyOf(word);
  if (sign.length > 1 || (before && after) || (word && !currency)) return undefined;

  const negative = sign !== '' && sign !== '+';
  const under = (mark: '.' | ','): Decimal | undefined => {
    const [whole = '', fraction = '', ...more] = (digits + bareMark).split(mark);
    const wholeFits = ONLY_DIGITS.test(whole) || (!exponent && GROUPED.test(whole));
    if (more.length > 0 || !wholeFits || !ONLY_DIGITS.test(fraction)) return undefined;
    return decimalOf(negative, whole.replace(/\D/g, ''), fraction, Number(exponent ?? 0));
  };
  const point = under('.');
  if (!/[.,]/.test(digits + bareMark)) return point && { either: point, currency };
  const comma = under(',');
  return (point ?? comma) && { '.': point, ',': comma, currency };
}
