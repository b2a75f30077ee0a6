/** What stands between the steps of a path: `price/@currency` in XML, `stock.count` in JSON. */
export type Separator = '/' | '.';

/** The text of the element itself. */
export const OWN_TEXT = 'text()';
/** The key under which a JSON object holds the record. */
export const OWN_KEY = 'key()';

/** `[@type=net]` or `[FNAME=Colour]`. An empty value selects the elements that have none. */
export interface Condition {
  names: string[];
  value: string;
}

export interface PathStep {
  /** An attribute's name starts with `@`. */
  name: string;
  conditions: Condition[];
  /** Among the elements that meet the conditions, counted from 1. */
  position?: number;
  /** The step as it was written. */
  source: string;
}

export interface DocumentPath {
  /** Where the steps start: so many levels above the record, or at the document's root. */
  up: number | 'root';
  steps: PathStep[];
}

const QUOTED = String.raw`"(?:[^"]|"")*"|'(?:[^']|'')*'`;
const NAME = String.raw`@?[\p{L}\p{N}_$][\p{L}\p{M}\p{N}_$:./@ -]*`;
const BARE_VALUE = String.raw`(?!["'=])(?:[^[\]]|\[[^[\]]*\])*`;
const SELECTOR = new RegExp(
  String.raw`\[\s*(?:([1-9]\d*)\s*|(${NAME}|text\(\))(?<![$:])=\s*(?!\s)(?:(${QUOTED})\s*|(${BARE_VALUE})))\]`,
  'uy',
);
const STEP_NAME = { '/': /[^[\]/]+/y, '.': new RegExp(String.raw`(?:${QUOTED})(?=[.[]|$)|[^[\].]+`, 'y') };
/** A second comparison, which would otherwise pass for a part of the first one's value. */
const SECOND_CONDITION = /(\s(and|or)\s|&&|\|\||,\s*(?=@))\s*(@|[^\s=]+\s*[=<>])/i;
/** Brackets that hold a test. Those of a table's header, as in `Price[EUR]` or `Price [qty>10]`, do not match. */
const MEANT_AS_SELECTOR =
  /\S\[\s*(@|\?|[\p{L}_][\p{L}\p{N}_:./-]*\s*([!~^$*]?=|[<>])|(last|position|contains|starts-with|not|text)\()/u;

const quote = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const unquote = (text: string): string =>
  new RegExp(`^(?:${QUOTED})$`).test(text)
    ? text.slice(1, -1).replaceAll(text.charAt(0).repeat(2), text.charAt(0))
    : text;

/** Undefined for a text that is no path. */
export function parsePath(text: string, separator: Separator): DocumentPath | undefined {
  const start = /^(?:(?:\.\.\/)+|\/|\$\.)?/.exec(text)?.[0] ?? '';
  const steps: PathStep[] = [];
  let at = start.length;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return match;
  };
  do {
    const from = at;
    const name = take(STEP_NAME[separator])?.[0];
    if (name === undefined) return undefined;
    const step: PathStep = { name: unquote(name), conditions: [], source: '' };
    for (let match; step.position === undefined && (match = take(SELECTOR));) {
      const [, position, names = '', quoted, bare = ''] = match;
      if (SECOND_CONDITION.test(bare)) return undefined;
      if (position) step.position = Number(position);
      else step.conditions.push({ names: names.trim().split(separator), value: unquote(quoted ?? bare) });
    }
    steps.push({ ...step, source: text.slice(from, at) });
  } while (text[at++] === separator);
  if (at <= text.length) return undefined;
  return { up: start === '' || start.startsWith('..') ? start.length / '../'.length : 'root', steps };
}

/** A JSON key is quoted if it would otherwise be taken for a path. */
export const printName = (name: string, separator: Separator): string =>
  separator === '.' && /[.[\]]|^["'/]|^$/.test(name) ? quote(name) : name;

export const printCondition = (name: string, value: string): string =>
  `[${name}=${/[[\]]|^["'=]|^$/.test(value) || SECOND_CONDITION.test(value) ? quote(value) : value}]`;

/** Whether a child of this name can be tested in a selector. */
export const isConditionName = (name: string): boolean => /^@?[\p{L}_][\p{L}\p{M}\p{N}_:-]*$/u.test(name);

/**
 * What is wrong with a header that is meant as a path. Unless the file `isDocument`, it may be a table,
 * whose headers hold any text, so only brackets that plainly hold a test are judged.
 */
export function pathMistake(header: string, isDocument: boolean): string | undefined {
  if (parsePath(header, '/') ?? parsePath(header, '.')) return undefined;
  if (isDocument && /\S\[(0|-\d+|\*|)\]/.test(header)) {
    return `"${header}" selects no element. Positions count from 1, as in picture[1]. A JSON key that holds brackets is written in double quotes.`;
  }
  if (!MEANT_AS_SELECTOR.test(header)) return undefined;
  const forTables = isDocument ? '' : " If it is a table's header, put a space before the bracket.";
  return `The selector in "${header}" is not understood. Write price[@type=net], FEATURE[FNAME=Colour]/FVALUE or prices[type=net].amount, and two conditions as [@type=net][@currency=EUR].${forTables}`;
}
