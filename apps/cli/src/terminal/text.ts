export type Tone = 'strong' | 'faint' | 'good' | 'warning' | 'bad';

/** How a terminal shows each tone of the words that it shares with the console. */
export const TONES = { plain: 'strong', info: 'strong', good: 'good', warn: 'warning', bad: 'bad' } as const;

/** Colour is kept apart from the text until it is printed, so that no cell can supply its own. */
export type Line = string | { text: string; tone: Tone };

export const toned = (tone: Tone, text: string): Line => ({ text, tone });

// Control characters move the cursor or retitle the window; the others reorder or break a line.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Spells out what a terminal would obey. The spelling is JSON's, so JSON keeps its meaning. */
export const visible = (text: string): string =>
  text.replace(
    UNSAFE,
    (character) => SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function shorten(text: string, charactersMax: number): string {
  if (text.length <= charactersMax) return text;
  return `${text.slice(0, charactersMax - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export const moment = (isoTime: string): string => `${isoTime.slice(0, 19).replace('T', ' ')}Z`;

/** One word of a command that is shown for typing. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Aligns rows under their headings. */
export function table(headings: string[], rows: string[][]): Line[] {
  const cells = [headings, ...rows].map((row) => row.map(visible));
  const widths = headings.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const [first = '', ...rest] = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [toned('strong', first), ...rest];
}
