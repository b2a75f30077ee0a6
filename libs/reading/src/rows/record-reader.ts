import { identityOf, isBlank, type Cell, type Problem, type Value } from '@feedwright/contracts';
import { createRowReader } from '@feedwright/values';
import type { Corrections } from './corrections';
import { ignoreReasons } from './ignore-rows';
import { keySources } from './key-sources';
import { cellAt, columnName, CONSTANT } from './layout';
import { extraCells, hasExtraCells, shortRow } from './misshapen-rows';
import type { Rules } from './rules';

const DOS_END_OF_FILE = '\x1a';

/** What a row is, judged on its own. */
export type RowOutcome =
  | { kind: 'blank' }
  | { kind: 'ignored'; reason: string }
  | { kind: 'filtered'; evidence: string; corrected: boolean }
  | { kind: 'good'; identity: string; values: Value[]; evidence: string; corrected: boolean }
  | { kind: 'excluded'; reason: string; identity: string | undefined; keyTrusted: boolean }
  | {
      kind: 'bad';
      problems: Problem[];
      identity: string | undefined;
      keyTrusted: boolean;
      evidence?: string;
    };

export type RecordReader = (cells: readonly Cell[], rowNumber: number) => RowOutcome;

export function createRecordReader(
  { spec, layout, interpretation }: Rules,
  corrections?: Corrections,
): RecordReader {
  const { fields, columns, headers, shape } = layout;
  const readRow = createRowReader(spec, fields, interpretation);
  const identity = identityOf(spec.catalog);
  const reasonToIgnore = ignoreReasons(layout);
  const keyColumns = keySources({ spec, layout }).columns.filter((column) => column >= 0);
  const keysLead = keyColumns.every((column) => column < keyColumns.length);

  const pick = (cells: readonly Cell[]): Cell[] => columns.map((column) => cellAt(cells, column) ?? '');

  function inColumn(found: Problem): Problem {
    const column = columns[fields.indexOf(found.field ?? '')] ?? CONSTANT;
    return column === CONSTANT ? found : { ...found, column: columnName(headers, column) };
  }

  /** The cells by field with a person's fixes, and whether those leave any cell of a short row unsaid. */
  function correct(cells: readonly Cell[], rowNumber: number): { cells: Cell[]; whole: boolean } | undefined {
    const fixed = columns.map((column) => cellAt(cells, column));
    if (!corrections?.apply(fixed, rowNumber)) return undefined;
    const wasCut = columns.some((column) => column >= cells.length);
    return { cells: fixed.map((cell) => cell ?? ''), whole: wasCut && !fixed.includes(undefined) };
  }

  function shapeProblem(cells: readonly Cell[], madeWhole: boolean): Problem | undefined {
    if (!shape) return undefined;
    if (cells.length < shape.least) return madeWhole ? undefined : shortRow(cells.length, shape);
    return hasExtraCells(cells, shape) ? extraCells(cells, shape) : undefined;
  }

  /** In a misshapen row: nothing before the key can have slipped, it was not cut, and no second row is joined on. */
  const keyIsInPlace = ({ length }: readonly Cell[]): boolean =>
    keysLead && length > keyColumns.length && length < 2 * (shape?.least ?? 0) - 1;

  return (cells, rowNumber) => {
    if (cells.every(isBlank) || (cells.length === 1 && cells[0] === DOS_END_OF_FILE))
      return { kind: 'blank' };
    const ignored = reasonToIgnore(cells);
    if (ignored !== undefined) return { kind: 'ignored', reason: ignored };

    const fixed = corrections && correct(cells, rowNumber);
    const misshapen = shapeProblem(cells, fixed?.whole ?? false);
    const row = readRow(fixed?.cells ?? pick(cells));
    const { values, problems, evidence } = row;
    // The cells of a misshapen row may have slipped, so the condition says nothing about it.
    if (row.filtered && !misshapen) return { kind: 'filtered', evidence, corrected: fixed !== undefined };
    const excluded = corrections?.reasonToExclude(rowNumber);
    if (problems.length === 0 && !misshapen && excluded === undefined)
      return { kind: 'good', identity: identity(values), values, evidence, corrected: fixed !== undefined };

    const key = {
      identity: row.keyReadable ? identity(values) : undefined,
      keyTrusted: row.keyReadable && (!misshapen || keyIsInPlace(cells)),
    };
    if (excluded !== undefined) return { kind: 'excluded', reason: `excluded: ${excluded}`, ...key };
    if (misshapen) return { kind: 'bad', problems: [misshapen], ...key };
    return { kind: 'bad', problems: problems.map(inColumn), evidence, ...key };
  };
}
