import { createHash } from 'node:crypto';
import {
  BAD,
  DIGEST,
  GOOD,
  LINE,
  loadRecordTable,
  ROW,
  type FrozenSet,
  type ParsedFile,
  type RecordTable,
} from '@feedwright/accepted-set';
import { Shelf, type BlobStore } from '@feedwright/blobs';
import {
  KEY_SEPARATOR,
  problem,
  storedFields,
  type BlobRef,
  type Problem,
  type RecordCounts,
} from '@feedwright/contracts';
import { loadProblems, placeInFile, writeReport, type Rejected } from '@feedwright/reading';
import { Words } from '@feedwright/runtime';
import type { Workplace } from '@feedwright/worker-pool';
import { findDuplicates, type Duplicates } from './duplicates';

export interface JudgeTask {
  /** With every segment read under the final interpretation. */
  file: ParsedFile;
  parsed: BlobRef;
  /** Faults of a whole column, which refuse the file under any policy. */
  columnProblems: Problem[];
  blobPrefix: string;
}
export type Validation = { accepted: BlobRef; report: BlobRef; counts: RecordCounts } | Rejected;

/** Judges the file as a whole: resolves duplicates, accounts for every record, and freezes those that pass. */
export async function judge(task: JudgeTask, { blobs, limits }: Workplace): Promise<Validation> {
  const { file, parsed } = task;
  const shelf = new Shelf(blobs, task.blobPrefix);
  const table = await loadRecordTable(blobs, file.segments);
  const duplicates = findDuplicates(table);
  const { onDuplicate, onInvalid } = file.spec.feed;
  const winner = { reject: () => -1, first: duplicates.firstWithKeyOf, last: duplicates.lastWithKeyOf }[
    onDuplicate
  ];
  const losers = duplicates.records.filter((record) => record !== winner(record));
  const { counts, ignored } = account(file, table, losers);

  const problems = allProblems(blobs, task, table, duplicates, losers);
  const about = { reading: file.reading, ignored, parsed, interpretation: file.interpretation };
  const report = await writeReport(shelf, about, problems, limits.retainedProblems);
  if (task.columnProblems.length > 0 || (onInvalid === 'reject' && counts.rejected > 0))
    return { rejected: { report, counts } };

  const { dropped, contentHash } = sift(table, losers, storedFields(file.spec, file.layout.fields));
  const frozen: FrozenSet = { ...file, counts, ignored, contentHash };
  if (dropped.length > 0) frozen.dropped = await shelf.putParts('dropped', [dropped]);
  return { accepted: await shelf.putJson('accepted', frozen), report, counts };
}

function account(
  { segments, spec }: ParsedFile,
  table: RecordTable,
  losers: number[],
): Pick<FrozenSet, 'counts' | 'ignored'> {
  const reasons = new Map<string, number>();
  const badLosers = losers.filter((record) => table.standing(record) === BAD).length;
  const counts = { accepted: badLosers - losers.length, rejected: 0 - badLosers, ignored: 0 };
  const ignore = (reason: string, rows: number): void => {
    reasons.set(reason, (reasons.get(reason) ?? 0) + rows);
    counts.ignored += rows;
  };
  for (const { good, rejected, ignored } of segments) {
    counts.accepted += good;
    counts.rejected += rejected;
    for (const [reason, rows] of ignored) ignore(reason, rows);
  }
  if (spec.feed.onDuplicate === 'reject') counts.rejected += losers.length;
  else if (losers.length > 0) ignore('duplicate key', losers.length);
  const records = counts.accepted + counts.rejected + counts.ignored;
  return { counts: { records, ...counts }, ignored: Object.fromEntries(reasons) };
}

/** The records that are not accepted, and a hash of those that are which does not depend on their order. */
function sift(
  table: RecordTable,
  losers: number[],
  fields: string[],
): { dropped: Int32Array; contentHash: string } {
  const dropped = new Words();
  let [low, high, nextLoser] = [0, 0, 0];
  for (let record = 0, { count } = table; record < count; record++) {
    const lost = nextLoser < losers.length && losers[nextLoser] === record;
    if (lost) nextLoser++;
    if (lost || table.standing(record) !== GOOD) dropped.push(record);
    else {
      low = (low + table.word(record, DIGEST)) | 0;
      high = (high + table.word(record, DIGEST + 1)) | 0;
    }
  }
  const content = JSON.stringify([fields, table.count - dropped.length, low, high]);
  return { dropped: dropped.used, contentHash: createHash('sha256').update(content).digest('hex') };
}

/** In the order of the rows, a batch for each segment. */
async function* allProblems(
  blobs: BlobStore,
  { file, columnProblems }: JudgeTask,
  table: RecordTable,
  duplicates: Duplicates,
  losers: number[],
): AsyncIterable<Iterable<Problem>> {
  yield columnProblems.map((found) => ({
    ...found,
    column: file.reading.columns[found.field ?? ''] ?? null,
  }));

  const rejectsDuplicates = file.spec.feed.onDuplicate === 'reject';
  let nextLoser = 0;
  const nextLoserRow = (): number =>
    nextLoser < losers.length ? table.word(losers[nextLoser] ?? 0, ROW) : Infinity;
  function* losersBefore(row: number): Iterable<Problem> {
    for (; nextLoserRow() < row; nextLoser++)
      if (rejectsDuplicates) yield duplicateKey(losers[nextLoser] ?? 0, table, duplicates, file);
  }

  for (const { problems, firstRow, firstLine } of file.segments) {
    const own = problems ? await loadProblems(blobs, problems) : [];
    yield (function* () {
      for (const relative of own) {
        const found = placeInFile(relative, firstRow, firstLine);
        if (nextLoserRow() < (found.row ?? 0)) yield* losersBefore(found.row ?? 0);
        // A row that another one outranks is ignored, whatever is wrong with it.
        if (rejectsDuplicates || nextLoserRow() !== found.row) yield found;
      }
    })();
  }
  yield losersBefore(Infinity);
}

function duplicateKey(record: number, table: RecordTable, duplicates: Duplicates, file: ParsedFile): Problem {
  const first = duplicates.firstWithKeyOf(record);
  const other = first === record ? duplicates.lastWithKeyOf(record) : first;
  const key = table.identity(record).replaceAll(KEY_SEPARATOR, ', ');
  const [field = ''] = file.layout.fields;
  return problem('key.duplicate', `The key "${key}" is also in row ${table.word(other, ROW)}.`, {
    row: table.word(record, ROW),
    line: file.layout.dialect.kind === 'delimited' ? table.word(record, LINE) : null,
    column: file.reading.columns[field] ?? null,
    field,
    hint: 'Remove the extra rows, or set onDuplicate to first or last.',
  });
}
