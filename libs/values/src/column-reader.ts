import {
  EMPTY_LIST,
  memberOf,
  spellList,
  spellMember,
  type Cell,
  type ColumnRules,
  type Field,
  type ListField,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import { spellingsOf } from './cell-to-write';
import { foldCase } from './choices';
import { damagedCode } from './codes';
import { RESPELLED } from './evidence';
import { AS_TYPED, fieldParser } from './field-parser';
import { removeGuard } from './formula-guard';
import { readList, unguarded } from './lists';
import { fault, quote, type Notation, type Parser } from './parser';
import { compilePattern } from './pattern';
import { errorCell } from './text';
import { takesText, textForField } from './text-for-field';

export type ColumnReader = (cell: Cell) => Value | Problem;
type TextReader = (text: string, cell: Cell) => Value | Problem;

const APOSTROPHE = 39;
const EQUALS_SIGN = 61;

/** Applies a column's rules in order: emptyValues, map, extract (and map again), pad, and the field's type. */
export function columnReader(field: Field, rules: ColumnRules, notation: Notation): ColumnReader {
  const empty = emptyResult(field, rules, notation.key);
  const parseTyped = fieldParser(field, {
    ...AS_TYPED,
    key: notation.key,
    round: rules.round,
    timeZone: notation.timeZone,
  });
  const readTyped = (typed: string | null): Value | Problem => {
    const text = typed?.trim();
    return text ? parseTyped(text, text) : empty;
  };
  if (rules.value !== undefined) {
    const constant = readTyped(rules.value);
    return () => constant;
  }

  if (field.type === 'list') return listReader(field, rules, notation, empty);

  const parse = withPadding(rules.pad, fieldParser(field, notation));
  const mapped = Object.entries(rules.map ?? {}).map(([theirs, ours]) => [theirs, readTyped(ours)] as const);
  let read = withMap(mapped, (text, cell) => (text === '' ? empty : parse(text, cell)));
  if (rules.extract !== undefined) read = withMap(mapped, withExtract(rules.extract, read));
  const emptyValues = rules.emptyValues && new Set(rules.emptyValues.map((text) => foldCase(text.trim())));
  const isText = takesText(field);
  const named = new Set([...mapped.map(([theirs]) => theirs.trim()), ...(emptyValues ?? [])]);

  /** The column's rules may name a workbook's cell by what it shows, or else by what it stores. */
  function textOf(cell: Exclude<Cell, string>): string {
    if (named.size === 0 || typeof cell === 'boolean') return textForField(field, cell);
    const isNamed = (text: string): boolean => named.has(text) || named.has(foldCase(text));
    return [...spellingsOf(cell, field), cell.value].find(isNamed) ?? textForField(field, cell);
  }

  const isNumber = field.type === 'decimal' || field.type === 'integer';

  return function readCell(cell): Value | Problem {
    if (typeof cell === 'object' && cell.type === 'unclear') {
      const isClear = cell.onlyAsNumber && !isNumber;
      return isClear
        ? readCell(cell.value)
        : fault(cell.code ?? 'cell.several_values', cell.message, cell.hint);
    }
    let text = (typeof cell === 'string' ? cell : textOf(cell)).trim();
    const first = text.charCodeAt(0);
    if (first === APOSTROPHE && !isText) text = text.slice(1).trim();
    else if (first === APOSTROPHE || first === EQUALS_SIGN) text = removeGuard(text).trim();
    if (notation.key && isText && (first === APOSTROPHE || first === EQUALS_SIGN || isShown(cell)))
      notation.note(RESPELLED);
    if (text !== '' && emptyValues?.has(foldCase(text))) return empty;
    if (typeof cell === 'object' && cell.type === 'error' && (text === '' || !named.has(text)))
      return errorCell(text);
    return read(text, cell);
  };
}

/** The column's rules apply to each member. */
function listReader(
  field: ListField,
  rules: ColumnRules,
  notation: Notation,
  empty: Problem | null,
): ColumnReader {
  const readMember = columnReader(memberOf(field), { ...rules, onEmpty: undefined }, notation);
  const emptyValues = new Set(rules.emptyValues?.map((text) => foldCase(text.trim())));
  const cleared = field.neverNull && rules.onEmpty === 'clear' ? EMPTY_LIST : empty;

  function ofOne(cell: Cell): Value | Problem {
    const member = readMember(cell);
    return typeof member === 'string' ? spellList([spellMember(field, member)]) : member;
  }
  function ofText(text: string): Value | Problem {
    // The whole cell may be `n/a`, even where `/` splits it.
    if (text === '' || emptyValues.has(foldCase(text))) return ofOne(text);
    return readList(field, text, rules.split, (member) => readMember(unguarded(member)));
  }
  return (cell) => (typeof cell === 'string' ? ofText(removeGuard(cell).trim()) : ofOne(cell)) ?? cleared;
}

const isShown = (cell: Cell): boolean => typeof cell === 'object' && 'shown' in cell;

/** What an empty cell gives. */
export function emptyResult(field: Field, { onEmpty }: ColumnRules, key = false): Problem | null {
  // An item's previous key is read like its key, but may be empty.
  if (key && onEmpty !== 'keep')
    return fault('cell.required', 'The key is empty.', 'Fill it in, or skip such rows with ignoreRows.');
  if (onEmpty !== 'reject' && (!field.required || onEmpty === 'keep')) return null;
  return fault(
    'cell.required',
    'The cell is empty, and the field needs a value.',
    'Fill it in, or set onEmpty: keep on the column to leave the stored value.',
  );
}

function withMap(mapped: (readonly [string, Value | Problem])[], next: TextReader): TextReader {
  if (mapped.length === 0) return next;
  const results = new Map(mapped.map(([theirs, result]) => [theirs.trim().normalize('NFC'), result]));
  return (text, cell) => {
    const result = results.get(text.normalize('NFC'));
    return result === undefined ? next(text, cell) : result;
  };
}

function withExtract(source: string, next: TextReader): TextReader {
  const pattern = compilePattern(source);
  return (text, cell) => {
    if (text === '') return next(text, cell);
    const damage = damagedCode(text, cell, false);
    if (damage) return damage;
    const match = pattern.exec(text);
    if (!match) {
      return fault(
        'cell.nothing_extracted',
        `${quote(text)} does not match ${source}.`,
        "Correct the cell, or the column's extract pattern.",
      );
    }
    const part = (match[match.length > 1 ? 1 : 0] ?? '').trim();
    if (part === text) return next(part, cell);
    // A stored number that comes through whole is still one, with no separator in doubt.
    const isStored =
      typeof cell === 'object' && cell.type === 'number' && part === (cell.percent ?? cell.value);
    return next(part, isStored ? { type: 'number', value: part } : part);
  };
}

function withPadding(length: number | undefined, parse: Parser): Parser {
  if (length === undefined) return parse;
  // Zeros in front would hide the marks of a damaged code.
  return (text, cell) => damagedCode(text, cell, true) ?? parse(text.padStart(length, '0'), cell);
}
