import { isBlank, type Cell } from '@feedwright/contracts';
import type { Corrections } from './corrections';
import { ignoreReasons } from './ignore-rows';
import { createPartReader, type RecordOutcome } from './part-reader';
import { rulesByPart } from './parts';
import type { Rules } from './rules';

const DOS_END_OF_FILE = '\x1a';

/** What a row is, judged on its own. */
export type RowOutcome =
  | { kind: 'blank' }
  | { kind: 'ignored'; reason: string }
  /** The records of each part. The first part always has one. */
  | { kind: 'records'; parts: RecordOutcome[][]; corrected: boolean };

export type RecordReader = (cells: readonly Cell[], rowNumber: number) => RowOutcome;

export function createRecordReader(rules: Rules, corrections?: Corrections): RecordReader {
  const reasonToIgnore = ignoreReasons(rules.layout);
  const parts = rulesByPart(rules);
  const readers = parts.map((_, place) => createPartReader(parts, place, corrections));

  return (cells, rowNumber) => {
    if (cells.every(isBlank) || (cells.length === 1 && cells[0] === DOS_END_OF_FILE))
      return { kind: 'blank' };
    const ignored = reasonToIgnore(cells);
    if (ignored !== undefined) return { kind: 'ignored', reason: ignored };
    const records = new Array<RecordOutcome[]>(readers.length);
    for (let place = 0; place < readers.length; place++)
      records[place] = readers[place]?.(cells, rowNumber) ?? [];
    return { kind: 'records', parts: records, corrected: corrections?.mayChange(cells, rowNumber) ?? false };
  };
}
