const ACCENTS = '\u0300-\u036f';
const ANY_ACCENT = new RegExp(`[${ACCENTS}]`, 'g');
/** Letters that Unicode does not take apart, as people type them without their own keyboard. */
const TYPED_AS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const LETTERS = /ss|ae|oe|./gsu;
/** The alphabets that have accents end here. */
const ACCENTED_END = 0x2000;
/** A longer word is looked for in pieces, because PostgreSQL sets up a pattern anew for each row. */
const PIECES = /.{1,40}/gsu;

export const plain = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(ANY_ACCENT, '')
    .normalize('NFC')
    .replace(/./gu, (letter) => TYPED_AS[letter] ?? letter);

let lettersByPlainForm: Map<string, string[]> | undefined;

/** Such as e, E, é, É and so on for "e". */
function spellingsOf(letter: string): string[] {
  if (!lettersByPlainForm) {
    lettersByPlainForm = new Map();
    for (let code = 0; code < ACCENTED_END; code++) {
      const spelling = String.fromCodePoint(code);
      const form = plain(spelling);
      lettersByPlainForm.set(form, [...(lettersByPlainForm.get(form) ?? []), spelling]);
    }
  }
  return lettersByPlainForm.get(letter) ?? [...new Set([letter, letter.toUpperCase()])];
}

/**
 * A regular expression for a plain word, or its first letters, in any case and with any accents. PostgreSQL and
 * JavaScript read it alike. Spelling out the word's few letters is many times as fast as folding every row's text,
 * and needs no extension.
 */
export function patternOf(word: string, unstorable?: RegExp, lettersMax?: number): string {
  // An accent may also be stored as a character of its own, after its letter.
  const accents = unstorable ? '' : `[${ACCENTS}]*`;
  function anyOf(letter: string): string {
    const spellings = spellingsOf(letter).filter((spelling) => !unstorable?.test(spelling));
    // To a database in SQL_ASCII such a letter is several bytes, of which a class would take only one.
    if (spellings.length === 1 && letter > '\x7f') return spellings.join('');
    // No text holds a NUL.
    const members = spellings.join('').replace(/[\\\][^-]/g, '\\$&') || '\\u0000';
    return `[${members}]${spellings.length > 1 ? accents : ''}`;
  }
  return (word.match(LETTERS) ?? [])
    .slice(0, lettersMax)
    .map((letters) =>
      [...letters].length > 1 ? `(?:${[...letters].map(anyOf).join('')}|${anyOf(letters)})` : anyOf(letters),
    )
    .join('');
}

export function wordsTest(words: string[]): (text: string) => boolean {
  const patterns = words.map((word) => new RegExp(patternOf(word), 'u'));
  return (text) => patterns.every((pattern) => pattern.test(text));
}

/** The longest first, as it is likely to rule out the most. */
export const longestFirst = (words: string[]): string[] =>
  words.toSorted((one, other) => other.length - one.length);

/** A shorter run of digits rules out too few rows to pay for the comparison. */
const LITERAL_BYTES_MIN = 3;

/**
 * A part of the words that has only one spelling, such as a code's digits. Looking for it as it stands takes a
 * fraction of a pattern's time.
 */
export function literalIn(words: string[], unstorable: RegExp | undefined): string | undefined {
  const isLiteral = (letter: string): boolean =>
    spellingsOf(letter).join('') === letter && !unstorable?.test(letter);
  const runs = words.join(' ').replace(/./gsu, (letter) => (isLiteral(letter) ? letter : ' '));
  return longestFirst(runs.split(' ')).find((run) => Buffer.byteLength(run) >= LITERAL_BYTES_MIN);
}

/** The commas and slashes around a word are the sentence's, or stand between the parts of a key. */
export function wordsOf(search: string): string[] {
  const typed = plain(search).split(/\s+/);
  const words = typed.map((word) => word.replace(/^[,/]+|[,/]+$/g, ''));
  return longestFirst([
    ...new Set((words.some(Boolean) ? words : typed).flatMap((word) => word.match(PIECES) ?? [])),
  ]);
}
