import { Refusal, type Mistake as PlacedMistake } from '@feedwright/contracts';
import { distance } from 'fastest-levenshtein';
import { documentsOf, type DefinitionDocument, type Path, type Source } from './document';

export interface Mistake {
  /** Such as `['feeds', 'acme', 'mode']`. */
  path: Path;
  message: string;
}

const LISTED_MISTAKES_MAX = 200;
const LISTED_NAMES_MAX = 15;

/** Throws unless there are none. With the text that was submitted, each mistake in it gets its line. */
export function refuseMistakes(mistakes: readonly Mistake[], source: Source = []): void {
  if (mistakes.length > 0) throw refusalOf(place(mistakes, documentsOf(source)));
}

export function place(mistakes: readonly Mistake[], documents: DefinitionDocument[]): PlacedMistake[] {
  return mistakes.map(({ path, message }) => {
    // Where only `feeds:` is found, the mistake is in another file, or in a feed that was stored earlier.
    const home = documents.find((document) => document.locate(path).depth >= Math.min(2, path.length));
    return {
      file: home?.file,
      line: home?.locate(path).line,
      path: [...path],
      message,
    };
  });
}

function lineOf({ file, line, path, message }: PlacedMistake): string {
  const where = [file, line && `line ${line}`].filter(Boolean).join(', ');
  return `  ${where && `${where}: `}${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`;
}

const byPlace = (a: PlacedMistake, b: PlacedMistake): number =>
  (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? Number.MAX_VALUE) - (b.line ?? Number.MAX_VALUE);

export function refusalOf(mistakes: readonly PlacedMistake[]): Refusal {
  const listed = mistakes.toSorted(byPlace).slice(0, LISTED_MISTAKES_MAX);
  const lines = listed.map(lineOf);
  if (mistakes.length > lines.length) lines.push(`  and ${mistakes.length - lines.length} more`);
  const count = mistakes.length === 1 ? 'a mistake' : `${mistakes.length} mistakes`;
  return new Refusal('definition.invalid', `The definition has ${count}:\n${lines.join('\n')}`, listed);
}

/** A sentence, with a space before it, that names the likely word or else the choices. */
export function didYouMean(typed: string, choices: readonly string[]): string {
  const plain = (word: string): string =>
    word
      .toLowerCase()
      .replace(/[\s_-]/g, '')
      .slice(0, 64);
  const [nearest] = choices
    .map((choice) => ({ choice, edits: distance(plain(typed), plain(choice)) }))
    .sort((a, b) => a.edits - b.edits);
  if (!nearest) return '';
  if (nearest.edits <= Math.min(2, typed.length / 2)) return ` Did you mean "${nearest.choice}"?`;
  return ` Choose from ${choices.slice(0, LISTED_NAMES_MAX).join(', ')}${choices.length > LISTED_NAMES_MAX ? ', …' : '.'}`;
}
