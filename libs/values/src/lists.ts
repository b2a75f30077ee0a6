import {
  cellText,
  EMPTY_LIST,
  spellList,
  spellMember,
  type Cell,
  type ListField,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import { protectApostrophe } from './formula-guard';
import { fault, quote } from './parser';

/** The members of a valid JSON array, with the brackets of any that nest. */
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[[{]|[^\s,\]]+/g;
const PLAIN_NUMBER = /^-?[\d.]+$/;
const MEANT_AS_ARRAY = /^\[\s*["']/;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const notAList = (text: string): Problem =>
  fault(
    'cell.not_a_list',
    `${quote(text)} is not a JSON array of single values.`,
    'Write it like ["red", "blue"].',
  );

/** Undefined for a text that is no JSON array. Numbers keep their digits, which JSON.parse would round. */
export function membersOfArray(text: string): Cell[] | Problem | undefined {
  if (!text.startsWith('[')) return undefined;
  if (!isJson(text)) return MEANT_AS_ARRAY.test(text) ? notAList(text) : undefined;
  const tokens: string[] = text.slice(1).match(TOKENS) ?? [];
  if (tokens.includes('[') || tokens.includes('{')) return notAList(text);
  return tokens.flatMap((token): Cell[] => {
    // A token in quotes is a JSON string.
    if (token.startsWith('"')) return [JSON.parse(token) as string];
    return token === 'null' ? [] : [PLAIN_NUMBER.test(token) ? { type: 'number', value: token } : token];
  });
}

/**
 * Reads a trimmed text as a list: a JSON array, which is how documents and exports give one, or else the parts between
 * each `split`. Empty members are dropped. If none is left, only an array is an empty list; any other text is null.
 */
export function readList(
  field: ListField,
  text: string,
  split: string | undefined,
  readMember: (cell: Cell) => Value | Problem,
): Value | Problem {
  const array = membersOfArray(text);
  if (array && !Array.isArray(array)) return array;
  const members: string[] = [];
  for (const cell of array ?? (split === undefined ? [text] : text.split(split))) {
    const member = cellText(cell).trim() === '' ? null : readMember(cell);
    if (typeof member === 'string') members.push(spellMember(field, member));
    else if (member) return member;
  }
  if (members.length > 0) return spellList(members);
  return array && !field.required ? EMPTY_LIST : null;
}

/** A spreadsheet's guard stands before a whole cell, so a member that looks guarded is meant as it is. */
export const unguarded = (member: Cell): Cell =>
  typeof member === 'string' ? protectApostrophe(member) : member;

/** The members of a canonical list as texts. Plain SQL may have stored nulls, or in `jsonb` no array at all. */
export function membersOf(list: string): string[] {
  const parsed: unknown = JSON.parse(list);
  return Array.isArray(parsed) ? parsed.filter((member) => member !== null).map(String) : [];
}
