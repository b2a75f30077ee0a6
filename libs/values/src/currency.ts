/** Spellings of one currency, so that `€` and `EUR` in one column do not count as two. */
const SPELLINGS: Record<string, string[]> = {
  EUR: ['€', 'euro', 'euros'],
  USD: ['$', 'us$'],
  GBP: ['£'],
  CHF: ['fr', 'sfr'],
  RUB: ['₽', 'р', 'руб'],
  UAH: ['₴', 'грн'],
  PLN: ['zł'],
  CZK: ['kč'],
  INR: ['₹'],
  BRL: ['r$'],
  CNY: ['元', 'rmb'],
  '¥': ['￥'],
  kr: ['kr'],
};
const CODES = new Map(
  Object.entries(SPELLINGS).flatMap(([code, spellings]) => spellings.map((spelling) => [spelling, code])),
);
/** Parts of a currency. An amount in one of them is a hundred times too large as a price. */
const MINOR_UNIT = /^(?:[A-Z]{0,3}[¢￠₥₰]|GB[pX]|ZAc|p|pence|[Cc]ts?\.?|[Cc]ents?|коп\.?)$/;
const WORD = /[A-Z]{0,3}\p{Sc}|\p{L}+/gu;
const SYMBOL = /^[A-Z]{0,3}\p{Sc}$/u;
let isoCodes: Set<string> | undefined;

export const isMinorUnit = (sign: string): boolean => MINOR_UNIT.test(sign);

/** The currency that a sign or word beside a number names. A unit such as `kg` names none. */
export function currencyOf(sign: string): string | undefined {
  if (isMinorUnit(sign)) return sign;
  const known = CODES.get(sign.toLowerCase().replace(/\.$/, ''));
  if (known) return known;
  isoCodes ??= new Set(Intl.supportedValuesOf('currency'));
  const upper = sign.toUpperCase();
  return SYMBOL.test(upper) || isoCodes.has(upper) ? upper : undefined;
}

/** The words of a text that name a currency. In small letters, codes such as `cup` and `all` are ordinary words. */
function currencyWords(text: string): string[] {
  return (text.match(WORD) ?? []).filter((word) => {
    const code = currencyOf(word);
    return code !== undefined && (code === word || CODES.has(word.toLowerCase()) || code in SPELLINGS);
  });
}

/** The sign or word in the text around a workbook's number that names its currency. */
export const currencyInFormat = (text: string): string | undefined => currencyWords(text)[0];

/** The currencies that a text such as `Price (EUR)`, `price_usd` or `5 EUR/kg` names. */
export const currenciesIn = (text: string): string[] =>
  currencyWords(text.replace(/(?<=\p{Ll})(?=[A-Z]{3}\b)/gu, ' ')).flatMap((word) => currencyOf(word) ?? []);
