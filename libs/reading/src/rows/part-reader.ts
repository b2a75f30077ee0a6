import {
  identityOf,
  isBlank,
  storedFields,
  type Cell,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import { createRowReader, type RowResult } from '@feedwright/values';
import type { Corrections, PartCorrections } from './corrections';
import { rowDivider, type RowDivider } from './each';
import { problemInFile } from './interpret-parts';
import { keyReader, keySources, sourcesOf } from './key-sources';
import { cellAt, columnName, CONSTANT } from './layout';
import { MARKS } from './marks';
import { awaitedFields, specOfRow } from './merged-values';
import { extraCells, hasExtraCells, shortRow } from './misshapen-rows';
import type { PartRules } from './parts';

interface AnyRecord {
  /** Empty if the key cannot be read, or is not needed. */
  identity: string;
  /** The identity of its parent, if that is in another part of this feed. Else empty. */
  parent: string;
  evidence: string;
}

/** What could be read of a record that is not used. A value is undefined if its cell is bad, or may have slipped. */
interface Remains {
  keyTrusted: boolean;
  values: (Value | undefined)[];
}

export type RecordOutcome = AnyRecord &
  (
    | { kind: 'good'; values: Value[] }
    | { kind: 'filtered' }
    | ({ kind: 'excluded'; reason: string } & Remains)
    | ({ kind: 'bad'; problems: Problem[] } & Remains)
  );

/** The records that a row gives one catalog. They depend on no other part, and on no other row. */
export type PartReader = (cells: readonly Cell[], rowNumber: number) => RecordOutcome[];

/** What holds for all records of a row. */
interface RowFacts {
  misshapen: Problem | undefined;
  keyIsInPlace: boolean;
  excluded: string | undefined;
}

const SOUND_ROW: RowFacts = { misshapen: undefined, keyIsInPlace: true, excluded: undefined };
const NO_KEYS = { identity: '', parent: '' };

export function createPartReader(
  parts: readonly PartRules[],
  place: number,
  corrections?: Corrections,
): PartReader {
  const part = parts[place];
  if (!part || part.layout.absent) return () => [];
  const { columns, shape, each } = part.layout;
  const judge = recordJudge(part, parts[part.parent]);
  const divider = each && rowDivider(part);
  const fixes = corrections?.inPart(place);
  const ownColumns = place === 0 || each ? [] : columnsOfOwn(part);
  const keyColumns = keySources(part).columns.filter((column) => column >= 0);
  const keysLead = keyColumns.every((column) => column < keyColumns.length);

  /** The row, and its cells by field, with a person's fixes. */
  function correct(
    { toRow, toFields }: PartCorrections,
    cells: readonly Cell[],
    rowNumber: number,
  ): { row: Cell[]; cells: Cell[] } {
    const row = cells.slice();
    toRow(row, rowNumber);
    const fixed = columns.map((column) => cellAt(column < 0 ? cells : row, column));
    toFields(fixed, rowNumber);
    return { row, cells: fixed.map((cell) => cell ?? '') };
  }

  function shapeProblem(row: readonly Cell[], rowNumber: number): Problem | undefined {
    if (!shape) return undefined;
    if (row.length < shape.least)
      return corrections?.completes(row, rowNumber) ? undefined : shortRow(row.length, shape);
    const isLong = hasExtraCells(row, shape) && !corrections?.completes(row, rowNumber, true);
    return isLong ? extraCells(row, shape) : undefined;
  }

  /** In a misshapen row: nothing before the key can have slipped, it was not cut, and no second row is joined on. */
  const keyIsInPlace = ({ length }: readonly Cell[]): boolean =>
    keysLead && length > keyColumns.length && length < 2 * (shape?.least ?? 0) - 1;

  function factsOf(row: readonly Cell[], rowNumber: number): RowFacts {
    const misshapen = shapeProblem(row, rowNumber);
    const reason = corrections?.reasonToExclude(rowNumber);
    if (!misshapen && reason === undefined) return SOUND_ROW;
    return {
      misshapen,
      keyIsInPlace: !misshapen || keyIsInPlace(row),
      excluded: reason === undefined ? undefined : `excluded: ${reason}`,
    };
  }

  const pick = (row: readonly Cell[]): Cell[] => columns.map((column) => cellAt(row, column) ?? '');
  const holdsNoItem = (cells: readonly Cell[]): boolean => ownColumns.every((at) => isBlank(cells[at]));

  function divided(
    divide: RowDivider,
    row: readonly Cell[],
    cells: readonly Cell[],
    facts: RowFacts,
  ): RecordOutcome[] {
    const pieces = divide(row, cells);
    if (!Array.isArray(pieces)) return withoutPieces(facts, pieces);
    if (pieces.length === 0) return withoutPieces(facts);
    if (fixes) for (const piece of pieces) fixes.toPiece(piece.cells);
    return pieces.map((piece) => judge(piece.cells, facts, piece.column));
  }

  /** For a row that `each` finds nothing in, or cannot take apart. */
  function withoutPieces({ misshapen, excluded }: RowFacts, fault?: Problem): RecordOutcome[] {
    if (place > 0 && !fault) return [];
    const unknown = { ...NO_KEYS, keyTrusted: false, values: [] };
    if (excluded !== undefined)
      return [{ kind: 'excluded', reason: excluded, evidence: MARKS.excluded, ...unknown }];
    const found = misshapen ?? (fault && problemInFile(part ?? {}, fault));
    return found
      ? [{ kind: 'bad', problems: [found], evidence: '', ...unknown }]
      : [{ kind: 'filtered', evidence: MARKS.placeholder, ...NO_KEYS }];
  }

  return (row, rowNumber) => {
    const fixed = fixes && correct(fixes, row, rowNumber);
    const cells = fixed?.cells ?? pick(row);
    if (ownColumns.length > 0 && holdsNoItem(cells)) return [];
    const facts = factsOf(row, rowNumber);
    return divider
      ? divided(divider.divide, fixed?.row ?? row, cells, facts)
      : [judge(cells, facts, CONSTANT)];
  };
}

/** The places of the cells that say something about the item itself. A row in which all are empty holds no such item. */
function columnsOfOwn(part: PartRules): number[] {
  const { belongsTo, key } = part.spec.catalog;
  const { fields, columns, fills = [] } = part.layout;
  const isFromAbove = (place: number): boolean =>
    !key.includes(fields[place] ?? '') && fills.some(({ column }) => column === columns[place]);
  return cellsBeside(part, belongsTo === undefined ? [] : [belongsTo]).filter((place) => !isFromAbove(place));
}

/** The places of the fields that read a cell, other than these fields and all that they are computed from. */
function cellsBeside(part: PartRules, names: readonly string[]): number[] {
  const { fields, columns } = part.layout;
  const needed = sourcesOf(part, names).names;
  return fields.flatMap((field, place) =>
    (columns[place] ?? CONSTANT) < 0 || needed.includes(field) ? [] : place,
  );
}

/** `source` is the column that `each` took the record from. */
type RecordJudge = (cells: readonly Cell[], row: RowFacts, source: number) => RecordOutcome;

function recordJudge(part: PartRules, parentPart: PartRules | undefined): RecordJudge {
  const { spec, layout, interpretation } = part;
  const { fields, columns, headers, each } = layout;
  const readRow = createRowReader(specOfRow(spec), fields, interpretation);
  const identity = identityOf(spec.catalog);
  const merges = spec.feed.onDuplicate === 'merge';
  const awaited = [...awaitedFields(spec).keys()]
    .map((field) => storedFields(spec, fields).indexOf(field))
    .filter((place) => place >= 0);
  const lacksAwaited = (values: readonly Value[]): boolean => awaited.some((place) => values[place] === null);
  const pieceFields = each ? rowDivider(part).places : [];
  const keyNames = keySources(part).names;
  const besideKey = [
    ...cellsBeside(part, spec.catalog.key),
    ...pieceFields.filter((place) => !keyNames.includes(fields[place] ?? '')),
  ];
  const isBare = (cells: readonly Cell[]): boolean =>
    besideKey.length > 0 && besideKey.every((place) => isBlank(cells[place]));

  const parentPlace = fields.indexOf(spec.catalog.belongsTo ?? '');
  const parentIdentity = parentPart && identityOf(parentPart.spec.catalog);
  function parentIn(values: readonly Value[]): string {
    const key = parentIdentity && values[parentPlace];
    return key ? parentIdentity([key]) : '';
  }

  // The rows and children of an item that `where` leaves out go with it, so they must be able to find it.
  const readKey = spec.feed.where !== undefined && (merges || part.hasChildren) ? keyReader(part) : undefined;
  const keyPlaces = keyNames.map((name) => fields.indexOf(name));

  function inColumn(found: Problem, source: number): Problem {
    const place = fields.indexOf(found.field ?? '');
    const own = columns[place] ?? CONSTANT;
    const column = own === CONSTANT && pieceFields.includes(place) ? source : own;
    return problemInFile(
      part,
      column === CONSTANT ? found : { ...found, column: columnName(headers, column) },
    );
  }

  function unusable(read: RowResult, evidence: string, row: RowFacts, source: number): RecordOutcome {
    const { values, problems, keyReadable, unknown } = read;
    const keys = {
      identity: keyReadable ? identity(values) : '',
      parent: parentIn(values),
      keyTrusted: keyReadable && row.keyIsInPlace,
      values: row.misshapen
        ? []
        : values.map((value, place) => (unknown?.includes(place) ? undefined : value)),
    };
    if (row.excluded !== undefined)
      return { kind: 'excluded', reason: row.excluded, evidence: MARKS.excluded, ...keys };
    if (row.misshapen) return { kind: 'bad', problems: [row.misshapen], evidence: '', ...keys };
    return { kind: 'bad', problems: problems.map((found) => inColumn(found, source)), evidence, ...keys };
  }

  const keyIn = (cells: readonly Cell[]): string =>
    readKey?.(keyPlaces.map((place) => cells[place] ?? '')) ?? '';

  return (cells, row, source) => {
    const read = readRow(cells);
    const { values, problems } = read;
    let evidence = merges && isBare(cells) ? read.evidence + MARKS.bare : read.evidence;
    // The cells of a misshapen row may have slipped, so the condition says nothing about it.
    if (read.filtered && !row.misshapen)
      return { kind: 'filtered', identity: keyIn(cells), parent: '', evidence };
    if (problems.length > 0 || row !== SOUND_ROW) return unusable(read, evidence, row, source);
    if (awaited.length > 0 && lacksAwaited(values)) evidence += MARKS.incomplete;
    return { kind: 'good', identity: identity(values), parent: parentIn(values), values, evidence };
  };
}
