import {
  ACTION,
  feedColumns,
  fieldOfColumn,
  KEY_BYTES_MAX,
  keyFieldOfPrevious,
  FileRefused,
  memberOf,
  OFFER_FAULT,
  problem,
  readsFileName,
  storedFields,
  cellText,
  type Cell,
  type ColumnRules,
  type FeedSpec,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import { actionReader, lackedColumns } from './action';
import { columnReader, type ColumnReader } from './column-reader';
import { EvidenceRecorder } from './evidence';
import type { Expression } from './expressions';
import { AS_TYPED } from './field-parser';
import { compileFormulas } from './formulas';
import { fault, type Notation } from './parser';
import type { ColumnReading, Interpretation, RowReader, RowResult } from './row-reader-types';
import { rowRules } from './rules';
import { unstorableCharacter } from './text';

const NO_PROBLEMS: readonly Problem[] = Object.freeze([]);

/** How one value of a row comes about. */
interface Step {
  place: number;
  /** The places of the values that it is computed from. */
  needs: number[];
  read(cell: Cell, values: readonly Value[]): Value | Problem;
}

/** `names` are those of `feedColumns`, in that order, less the optional ones that the file lacks. */
export function createRowReader(
  spec: FeedSpec,
  names: readonly string[],
  interpretation: Interpretation,
): RowReader {
  const { where, computed, inOrder, mistakes } = compileFormulas(spec, names);
  if (mistakes.length > 0) throw outdatedFeed(mistakes);
  const recorder = new EvidenceRecorder();
  const columns = new Map(feedColumns(spec));
  const placesOf = (some: string[] = []): number[] => some.map((name) => names.indexOf(name));

  function stepOf(name: string): Step {
    const [rules, expression] = [columns.get(name), computed.get(name)];
    if (!rules) throw new Error(`The feed does not fill ${name}`);
    if (name === OFFER_FAULT) return { place: names.indexOf(name), needs: [], read: offerFault };
    const notation = notationOf(
      spec,
      name,
      rules,
      expression ? AS_TYPED : { ...interpretation[name], note: recorder.noteFor(name) },
    );
    const readCell = columnReader(fieldOfColumn(spec, name), rules, notation);
    const read = name === ACTION ? actionReader(spec, readCell) : withinEncoding(spec, name, readCell);
    return {
      place: names.indexOf(name),
      needs: placesOf(expression?.names),
      read: expression
        ? computing(expression, read)
        : readsFileName(rules)
          ? () => read(spec.fileName ?? '')
          : read,
    };
  }

  const present = (some: readonly string[]): string[] => inOrder(some).filter((name) => names.includes(name));
  const forWhere = present(where?.names ?? []);
  const firstSteps = forWhere.map(stepOf);
  const laterSteps = present(names)
    .filter((name) => !forWhere.includes(name) && name !== ACTION)
    .map(stepOf);
  const [actionSteps, actionPlace] = [present([ACTION]).map(stepOf), names.indexOf(ACTION)];
  const previousNames = names.filter(keyFieldOfPrevious);
  const keySteps = actionPlace < 0 ? [] : present([...spec.catalog.key, ...previousNames]).map(stepOf);
  const lacked = lackedColumns(spec, names);
  const lackedByKey = lacked.filter(({ field }) => inOrder(spec.catalog.key).includes(field ?? ''));
  const checks = rowRules(spec.catalog, names, (name) => computed.has(name));
  const [keyLength, storedLength] = [spec.catalog.key.length, storedFields(spec, names).length];
  const besideKeys = placesOf(names.slice(keyLength).filter((name) => !previousNames.includes(name)));

  let problems: Problem[] | undefined;
  /** The places whose value is unknown: it has a problem, or is computed from one that has. */
  let unknown: number[] | undefined;

  const hasProblems = (): boolean => problems !== undefined;

  function take(steps: Step[], cells: readonly Cell[], values: Value[]): void {
    for (const { place, needs, read } of steps) {
      if (unknown && needs.some((needed) => unknown?.includes(needed))) {
        values[place] = null;
        unknown.push(place);
        continue;
      }
      const result = read(cells[place] ?? '', values);
      if (typeof result === 'string' || result === null) {
        values[place] = result;
      } else {
        values[place] = null;
        (problems ??= []).push({ ...result, field: names[place] ?? null });
        (unknown ??= []).push(place);
      }
    }
  }

  /** A row whose condition cannot be read is bad, and is never left out in silence. */
  function isFiltered(cells: readonly Cell[], values: Value[]): boolean {
    take(firstSteps, cells, values);
    const verdict = problems ? 'true' : where?.evaluate(values);
    if (typeof verdict !== 'object' || verdict === null) return verdict !== 'true';
    problems = [verdict];
    return false;
  }

  function keyIsReadable(values: readonly Value[]): boolean {
    if (!keyIsTooLong(values, keyLength)) return !unknown?.some((place) => place < keyLength);
    const tooLong = fault(
      'key.too_long',
      `The key is longer than ${KEY_BYTES_MAX} bytes.`,
      'Check the key column.',
    );
    (problems ??= []).push({ ...tooLong, field: names[0] ?? null });
    return false;
  }

  const leftOut = (): RowResult => ({
    values: [],
    filtered: true,
    problems: NO_PROBLEMS,
    keyReadable: false,
    evidence: recorder.take(),
  });

  /** A deactivating row needs only its key, so `where` leaves it out only if it has all the values to judge by. */
  function isFilteredDeactivation(cells: readonly Cell[]): boolean {
    const values = new Array<Value>(names.length);
    const isJudged = isFiltered(cells, values) && firstSteps.every(({ place }) => values[place] !== null);
    problems = unknown = undefined;
    return isJudged && where?.names.every((name) => names.includes(name)) === true;
  }

  /** For a row of a delta file that deactivates, or that cannot upsert. Its record has just its keys and the action. */
  function keyOnly(cells: readonly Cell[], action: Value): RowResult {
    if (action !== null && where && isFilteredDeactivation(cells)) return leftOut();
    const values = new Array<Value>(names.length).fill(null);
    const missing = action === null && !problems ? lacked : lackedByKey;
    take(keySteps, cells, values);
    const keyReadable = keyIsReadable(values) && lackedByKey.length === 0;
    // A computed key may have read other fields.
    for (const place of besideKeys) values[place] = null;
    values.length = storedLength;
    values[actionPlace] = action;
    const found = [...(problems ?? []), ...missing];
    return { values, problems: found, keyReadable, unknown, evidence: recorder.take() };
  }

  return (cells) => {
    const values = new Array<Value>(names.length);
    problems = unknown = undefined;
    if (actionPlace >= 0) {
      take(actionSteps, cells, values);
      const action = values[actionPlace] ?? null;
      if (action !== null || lacked.length > 0 || hasProblems()) return keyOnly(cells, action);
    }
    if (where && isFiltered(cells, values)) return leftOut();
    take(laterSteps, cells, values);
    const keyReadable = keyIsReadable(values);
    for (const check of checks) {
      const broken = check(values);
      if (broken) (problems ??= []).push(broken);
    }
    if (storedLength < values.length) values.length = storedLength;
    return { values, problems: problems ?? NO_PROBLEMS, keyReadable, unknown, evidence: recorder.take() };
  };
}

/** What a text would give in this column of a file. `proved` is what that file showed of the column. */
export function readAsInFile(
  spec: FeedSpec,
  name: string,
  proved: ColumnReading,
  text: string,
): Value | Problem {
  const rules = new Map(feedColumns(spec)).get(name) ?? {};
  const notation = notationOf(spec, name, rules, { ...proved, note: AS_TYPED.note });
  const field = fieldOfColumn(spec, name);
  return columnReader(field.type === 'list' ? memberOf(field) : field, rules, notation)(text);
}

const offerFault: ColumnReader = (cell) =>
  cell === ''
    ? null
    : fault('row.offer', cellText(cell), 'Correct the offer, or provide for it in the feed.');

/** `proved` is what the file showed of the column. A feed's own settings come first. */
function notationOf(
  { catalog, feed: { file } }: FeedSpec,
  name: string,
  rules: ColumnRules,
  proved: Notation,
): Notation {
  const { decimal = proved.decimal, dateOrder = proved.dateOrder } = proved.literal ? {} : file;
  const { round, percent } = rules;
  return {
    ...proved,
    key: catalog.key.includes(keyFieldOfPrevious(name) ?? name),
    settings: file,
    decimal,
    dateOrder,
    round,
    percent,
    timeZone: file.timeZone,
  };
}

/** The result is read like a typed cell, so it meets every check of its field. */
function computing(expression: Expression, read: ColumnReader): Step['read'] {
  return (_cell, values) => {
    const result = expression.evaluate(values);
    if (typeof result === 'object' && result !== null) return result;
    const value = read(result ?? '');
    if (typeof value === 'string' || value === null) return value;
    const isTooFine = value.code === 'cell.too_many_decimals' || value.code === 'cell.not_an_integer';
    return {
      ...value,
      message: `${value.message} It is computed as ${expression.explain(values)}.`,
      hint: isTooFine
        ? 'Use round(…) in the expression, or set round on the column.'
        : 'Correct the row, or the expression.',
    };
  };
}

/** `define` checks the expressions, but a lookup's table can change its type afterwards. */
const outdatedFeed = (mistakes: { path: string[]; message: string }[]): FileRefused =>
  new FileRefused(
    mistakes.map(({ path, message }) =>
      problem('table.unusable', `The feed's ${path.join('.')} no longer fits. ${message}`),
    ),
  );

function withinEncoding({ unstorable, catalog }: FeedSpec, name: string, read: ColumnReader): ColumnReader {
  if (unstorable === undefined || !(name in catalog.fields)) return read;
  const pattern = new RegExp(unstorable, 'u');
  return (cell) => {
    const value = read(cell);
    return typeof value === 'string' ? (unstorableCharacter(value, pattern) ?? value) : value;
  };
}

function keyIsTooLong(values: readonly Value[], keyLength: number): boolean {
  let units = 0;
  for (let at = 0; at < keyLength; at++) units += values[at]?.length ?? 0;
  // A unit of a string takes at most three bytes.
  return units * 3 > KEY_BYTES_MAX && Buffer.byteLength(values.slice(0, keyLength).join('')) > KEY_BYTES_MAX;
}
