import { quoteText, type Queryable } from '@feedwright/database';
import { readKeyPart } from '@feedwright/values';
import type { CatalogTable } from '../table/open-table';
import type { Scope } from './scopes';
import { literalIn, patternOf, wordsOf } from './search-words';

/** PostgreSQL sets up a pattern anew for each row, which takes longer the more letters it has. */
const FIRST_LETTERS = 5;

/** The condition that each word is somewhere in the item's key or texts, or in its key or `only` one text. */
export function searchCondition(
  { columns, definition, unstorable }: CatalogTable,
  search = '',
  only?: string,
): string {
  const words = wordsOf(search);
  if (words.length === 0) return 'true';
  const texts = columns
    .filter(
      ({ name, field }) =>
        (only ? name === only : ['text', 'gtin'].includes(field.type)) || definition.key.includes(name),
    )
    .map(({ read }) => `${read} COLLATE "C"`);
  const matches = (text: string, lettersMax?: number): string[] =>
    words.map((word) => `${text} ~ ${quoteText(patternOf(word, unstorable, lettersMax))}`);
  // Most rows are ruled out on the texts run together, which is the quickest way to join them.
  const together = `(${texts.map((text) => `coalesce(${text}, '')`).join(' || ')})`;
  const literal = literalIn(words, unstorable);
  const cheapestFirst = [
    ...(literal ? [`strpos(${together}, ${quoteText(literal)}) > 0`] : []),
    ...matches(together, FIRST_LETTERS),
    ...matches(`concat_ws(' ', ${texts.join()})`),
  ];
  // As one condition, they are tried in this order.
  return `(${cheapestFirst.join(' AND ')}) IS TRUE`;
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
  const conditions = [table.inScope(supplier), searchCondition(table, search, label)];
  const found = await db.tuples<[string]>(
    `SELECT ${table.identity} FROM ${table.name} t WHERE ${conditions.join(' AND ')}`,
  );
  return new Set(found.flat());
}
