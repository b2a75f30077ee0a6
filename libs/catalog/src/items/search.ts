import { quoteText, type Queryable } from '@feedwright/database';
import { readKeyPart } from '@feedwright/values';
import type { CatalogTable } from '../table/open-table';
import type { Scope } from './scopes';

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

const plain = (text: string): string =>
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
 * A regular expression for a plain word in any case and with any accents. Spelling out the word's few letters is
 * many times as fast as folding every row's text, and needs no extension.
 */
function patternOf(word: string, unstorable: RegExp | undefined): string {
  // An accent may also be stored as a character of its own, after its letter.
  const accents = unstorable ? '' : `[${ACCENTS}]*`;
  function anyOf(letter: string): string {
    const spellings = spellingsOf(letter).filter((spelling) => !unstorable?.test(spelling));
    // No text holds a NUL.
    const members = spellings.join('').replace(/[\\\][^-]/g, '\\$&') || '\\u0000';
    return `[${members}]${spellings.length > 1 ? accents : ''}`;
  }
  return word.replace(LETTERS, (letters) =>
    [...letters].length > 1 ? `(?:${[...letters].map(anyOf).join('')}|${anyOf(letters)})` : anyOf(letters),
  );
}

/** The commas and slashes around a word are the sentence's, or stand between the parts of a key. */
function wordsOf(search: string): string[] {
  const typed = plain(search).split(/\s+/);
  const words = typed.map((word) => word.replace(/^[,/]+|[,/]+$/g, ''));
  return [...new Set((words.some(Boolean) ? words : typed).flatMap((word) => word.match(PIECES) ?? []))];
}

/** The conditions that each word is somewhere in the item's key or texts, or in its key or `only` one text. */
export function searchConditions(table: CatalogTable, search = '', only?: string): string[] {
  const searched = table.columns.filter(
    ({ name, field }) =>
      (only ? name === only : ['text', 'gtin'].includes(field.type)) || table.definition.key.includes(name),
  );
  const text = `concat_ws(' ', ${searched.map(({ read }) => `${read} COLLATE "C"`).join()})`;
  // Digits have one spelling, so a plain comparison rules out most rows before any pattern is tried.
  // PostgreSQL keeps it first only because it is one operator, as they are.
  const digits = /\d{3,}/.exec(search)?.[0];
  return [
    ...(digits ? [`${text} LIKE '%${digits}%'`] : []),
    ...wordsOf(search).map((word) => `${text} ~ ${quoteText(patternOf(word, table.unstorable))}`),
  ];
}

/** The identities of which the search may be the whole key: as a list shows it, or with commas or spaces. */
export function identitiesNamedBy(table: CatalogTable, search: string): string[] {
  const fields = table.definition.key.map((name) => table.column(name).field);
  const typed = [search, search.toUpperCase(), search.toLowerCase()].map((text) => text.trim());
  const keys = typed
    .flatMap((text) => (fields.length > 1 ? [' / ', ',', /\s+/].map((gap) => text.split(gap)) : [[text]]))
    .filter((parts) => parts.length === fields.length)
    .map((parts) => fields.map((field, place) => readKeyPart(field, parts[place] ?? '')))
    .map((parts) => parts.flatMap((part) => ('value' in part ? [part.value] : [])))
    .filter((key) => key.length === fields.length);
  const identities = [...new Set(keys.map((key) => table.model.identityOf(key)))];
  return table.possibleIdentities(identities).filter((identity) => identity !== null);
}

/** The supplier's items whose key and label have each word of the search. */
export async function identitiesLabelled(
  db: Queryable,
  { table, supplier }: Scope,
  label: string,
  search: string,
): Promise<Set<string>> {
  const conditions = [table.inScope(supplier), ...searchConditions(table, search, label)];
  const found = await db.tuples<[string]>(
    `SELECT ${table.identity} FROM ${table.name} t WHERE ${conditions.join(' AND ')}`,
  );
  return new Set(found.flat());
}
