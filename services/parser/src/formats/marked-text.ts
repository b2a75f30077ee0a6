import type { Cell } from '@feedwright/contracts';

const tags = (names: string): Set<string> => new Set(names.split(' '));

export const BLOCK_TAGS = tags('p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 hr blockquote pre table tr para');
/** These change the look of letters, and may stand in the middle of a word. */
export const STYLE_TAGS = tags('a b i u em strong span font small big sup sub code abbr mark nobr wbr tt');

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const SHOWN_CHARACTERS_MAX = 60;

/** Puts together a text that tags cut into pieces, so that no two values run into one. */
export class MarkedText {
  private text = '';
  /** The last character that is no space, and the space after it. */
  private tail = '';
  private afterTag = false;
  /** What the tags since the last piece ask for. */
  private gap: '' | ' ' | '\n' = '';
  private isRaised = false;
  private splitsDigits = false;

  get length(): number {
    return this.text.length;
  }

  /** `collapsesSpace`: as in a browser, line breaks in the source and runs of spaces are one space. */
  constructor(private readonly collapsesSpace: boolean) {}

  open(name: string): void {
    this.close(name);
    if (name === 'br') this.add('\n');
    else if (name === 'sup') this.isRaised = true;
  }

  close(name: string): void {
    this.afterTag = true;
    if (name === 'sup') this.isRaised = false;
    else if (BLOCK_TAGS.has(name)) this.gap = '\n';
    else if (!STYLE_TAGS.has(name)) this.separate();
  }

  /** What follows is another word. */
  separate(): void {
    this.gap ||= ' ';
  }

  append(source: string): void {
    let piece = this.collapsesSpace ? source.replace(/[ \t\r\n\f]+/g, ' ') : source;
    if (this.gap === '\n') piece = piece.trimStart();
    if (!this.afterTag || this.text === '' || piece.trim() === '') {
      if (this.text === '') this.reset();
      return this.add(piece);
    }
    if (/^\d/.test(this.tail) && /^\s*\d/.test(piece)) {
      this.splitsDigits = true;
      if (this.isRaised) piece = piece.replace(/^\d+/, (digits) => digits.replace(/\d/g, superscript));
    }
    if (this.gap === '\n' && !this.tail.includes('\n')) this.add('\n');
    else if (this.gap === ' ' && /[\p{L}\p{N}]$/u.test(this.tail) && /^[\p{L}\p{N}]/u.test(piece))
      this.add(' ');
    this.reset();
    this.add(piece);
  }

  /** Digits on both sides of a tag may be one number or two, as in `12<sup>99</sup>` or `<s>15</s> 120`. */
  finish(): Cell {
    const spaced = this.collapsesSpace ? this.text.replace(/ {2,}/g, ' ') : this.text;
    const value = spaced.includes('\n') ? withTrimmedLines(spaced) : spaced.trim();
    if (!this.splitsDigits) return value;
    return {
      type: 'unclear',
      value,
      onlyAsNumber: true,
      message: `Markup cuts the digits of ${JSON.stringify(value.slice(0, SHOWN_CHARACTERS_MAX))} into parts, such as raised cents or an old and a new price.`,
      hint: 'Ask the supplier for one plain number.',
    };
  }

  private reset(): void {
    this.afterTag = false;
    this.gap = '';
  }

  private add(piece: string): void {
    const end = piece.trimEnd().length;
    this.tail =
      end > 0 ? piece.slice(end - 1) : this.tail.charAt(0) + (this.tail.includes('\n') ? '\n' : piece);
    this.text += piece;
  }
}

const superscript = (digit: string): string => SUPERSCRIPTS.charAt(Number(digit));

const withTrimmedLines = (text: string): string =>
  text
    .split('\n')
    .map((line) => line.trim())
    .join('\n')
    .trim();
