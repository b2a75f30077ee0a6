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
const SYMBOL = /^[A-Z]{0,3}\p{Sc}$/u;
let isoCodes: Set<string> | undefined;

/** The currency that a sign or word beside a number names. A unit such as `kg` names none. */
export function currencyOf(sign: string): string | undefined {
  const known = CODES.get(sign.toLowerCase().replace(/\.$/, ''));
  if (known) return known;
  isoCodes ??= new Set(Intl.supportedValuesOf('currency'));
  const upper = sign.toUpperCase();
  return SYMBOL.test(upper) || isoCodes.has(upper) ? upper : undefined;
}
