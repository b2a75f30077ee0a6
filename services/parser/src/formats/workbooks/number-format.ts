/** What a number format says about the meaning of a cell. The rest of it is decoration. */
export interface NumberFormat {
  kind: 'number' | 'date' | 'time';
  /** A pattern such as `00000` or `000-000`. */
  zeros?: string;
  /** Zeros that are written before any number, as in `"0"0`. */
  prefix?: string;
  currency?: string;
}

export const GENERAL: NumberFormat = { kind: 'number' };

const TOKEN = /"[^"]*"?|\[[^\]]*\]?|[\\_*].|General|Standard|[^]/giu;
const ZEROS = /^0[0\- ]*0$/;
/** Excel's own limit. */
const CODE_CHARACTERS_MAX = 255;

let currencyCodes: Set<string> | undefined;

/** The formats that a workbook uses without spelling them out: ECMA-376 part 1, 18.8.30. */
export function builtInFormat(id: number): NumberFormat {
  const within = (...ranges: [number, number][]): boolean =>
    ranges.some(([from, to]) => id >= from && id <= to);
  if (within([18, 21], [32, 35], [45, 47], [75, 76], [78, 80])) return { kind: 'time' };
  if (within([14, 22], [27, 36], [50, 58], [71, 81])) return { kind: 'date' };
  return GENERAL;
}

/** Reads the first section of a format code, which is the one for positive numbers. */
export function parseNumberFormat(code: string): NumberFormat {
  let placeholders = '';
  let shown = '';
  let currency: string | undefined;
  for (const token of code.slice(0, CODE_CHARACTERS_MAX).match(TOKEN) ?? []) {
    if (token === ';') break;
    if (token.startsWith('"')) shown += token.slice(1, -1);
    else if (token.startsWith('\\')) shown += token.slice(1);
    else if (token.startsWith('[$')) currency ||= /^\[\$([^\]-]*)/.exec(token)?.[1]?.trim();
    else if (/^\[(h+|m+|s+)\]$/i.test(token)) placeholders += 'h';
    else if (token.length === 1) {
      placeholders += token;
      shown += token;
    }
  }
  currency ||= currencyIn(shown);
  if (currency) return { kind: 'number', currency };
  if (/[yd]/i.test(placeholders) && !/[#?]|^[^s]*0/i.test(placeholders)) return { kind: 'date' };
  if (/^[^0#?]*[hs]/i.test(placeholders)) return { kind: 'time' };
  if (/^[^0#?]*m[^0#?]*$/i.test(placeholders)) return { kind: 'date' };
  const prefix = /^[0#]+$/.test(placeholders) ? shown.slice(0, -placeholders.length) : '';
  if (/^0+$/.test(prefix) && shown.endsWith(placeholders))
    return { kind: 'number', prefix, zeros: placeholders.replaceAll('#', '') };
  return ZEROS.test(shown) ? { kind: 'number', zeros: shown } : GENERAL;
}

function currencyIn(shown: string): string | undefined {
  const sign = /\p{Sc}/u.exec(shown)?.[0];
  const letters = /(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/.exec(shown)?.[0];
  if (sign ?? !letters) return sign;
  currencyCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return letters && currencyCodes.has(letters) ? letters : undefined;
}
