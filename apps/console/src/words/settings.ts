import { TYPE_WORDS, OWNER_WORDS } from './fields';
import { APPROVAL_WORDS, MODE_WORDS, ON_INVALID_WORDS } from './policies';

/** What the console calls a definition's settings, on their controls and in the list of versions. */
export const SETTING_WORDS = {
  sheet: 'Sheet',
  headerRow: 'Headings are in',
  headerRows: 'Headings take',
  delimiter: 'Columns are separated by',
  encoding: 'Letters',
  decimal: 'Numbers are written',
  dateOrder: 'Dates are written',
  from: 'Column',
  at: 'Column letter',
  value: 'Fixed value',
  compute: 'Formula',
  type: 'Holds',
  owner: 'Who writes it',
  required: 'Every item must have it',
  scale: 'Decimal places',
  min: 'At least',
  max: 'At most',
  values: 'Allowed values',
  split: 'Values are separated by',
  description: 'Note for colleagues',
  onEmpty: 'An empty cell',
  emptyValues: 'Also counts as empty',
  percent: '19% is stored as',
  round: 'Round what has too many decimals',
  optional: 'A file may lack this column',
  fillDown: 'An empty cell takes the value above',
  map: 'Remembered correction',
  key: 'Identifies the item',
  supplier: 'Supplier',
  mode: 'Each file lists',
  operation: 'A file may',
  onInvalid: 'Rows with problems',
  onDuplicate: 'Rows with the same code',
  approval: 'Approval',
  where: 'Take only rows for which',
  afterFiles: 'Off sale when missing from',
  maxMissing: 'Missing items',
  maxRejected: 'Rows left out',
  maxJump: 'Jump',
  onJump: 'An item that jumps',
  inputs: 'For formulas',
  escape: 'A quotation mark inside a cell',
  url: 'Address to pull files from',
  schedule: 'When to pull',
  expectEvery: 'Late after',
  publishing: 'When most items change',
} as const;

export const ON_EMPTY_WORDS = {
  keep: 'Keeps the stored value',
  clear: 'Clears the stored value',
  reject: 'Is a problem',
};

export const ON_DUPLICATE_WORDS = {
  reject: 'Are a problem',
  first: 'The first counts',
  last: 'The last counts',
  merge: 'Are one item, if they agree',
};

export const ON_JUMP_WORDS = { hold: 'Holds the whole file', 'set-aside': 'Is set aside for review' };

export const OPERATION_WORDS = {
  upsert: 'Add and change items',
  update: 'Only change items that exist',
  insert: 'Only add items',
};

type Words = Partial<Record<string, string | { label: string }>>;

const VALUE_WORDS: Partial<Record<string, Words>> = {
  type: TYPE_WORDS,
  owner: OWNER_WORDS,
  mode: MODE_WORDS,
  onInvalid: ON_INVALID_WORDS,
  approval: APPROVAL_WORDS,
  onEmpty: ON_EMPTY_WORDS,
  onDuplicate: ON_DUPLICATE_WORDS,
  operation: OPERATION_WORDS,
  onJump: ON_JUMP_WORDS,
};

/** Steps that only group settings. */
const GROUPS = [
  'feed',
  'catalogs',
  'columns',
  'fields',
  'inputs',
  'file',
  'guards',
  'missing',
  'source',
  'also',
];
/** What follows one of these is a name that a person gave, even if a setting has it too. */
const BY_NAME = ['catalogs', 'columns', 'fields', 'inputs', 'maxJump', 'map', 'also'];

const wordFor = (words: Words | undefined, key: string): string => {
  const word = words && Object.hasOwn(words, key) ? words[key] : key;
  return typeof word === 'object' ? word.label : (word ?? key);
};

/** Such as "price · Column". */
export function placeInWords(path: (string | number)[]): string {
  const words = path.map(String).flatMap((step, place) => {
    if (BY_NAME.includes(String(path[place - 1]))) return step;
    return GROUPS.includes(step) && place < path.length - 1 ? [] : wordFor(SETTING_WORDS, step);
  });
  return words.join(' · ');
}

export function settingInWords(setting: string | undefined, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map((member) => settingInWords(setting, member)).join(', ');
  if (value === null) return 'empty';
  if (typeof value !== 'object') return wordFor(VALUE_WORDS[setting ?? ''], String(value));
  return Object.entries(value)
    .map(([key, inner]) => `${wordFor(SETTING_WORDS, key)}: ${settingInWords(key, inner)}`)
    .join('; ');
}
