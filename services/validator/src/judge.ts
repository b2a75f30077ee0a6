import assert from 'node:assert';
import { randomUUID } from 'node:crypto';
import {
  joinPacks,
  partsOfFile,
  recordsInQuestion,
  type FrozenSet,
  type ParsedFile,
} from '@feedwright/accepted-set';
import { readJson, Shelf, unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import type { BlobRef, Problem, RecordCounts } from '@feedwright/contracts';
import { writeReport, type Rejected } from '@feedwright/reading';
import type { Workplace } from '@feedwright/worker-pool';
import { allProblems } from './all-problems';
import { chooseAmongDuplicates } from './duplicates';
import { dropFamilies } from './families';
import { leaveOutWithParents } from './left-out';
import { mergeDuplicates } from './merge';
import { Trial } from './trial';
import { account, freeze, hashOfJson } from './verdict';

export interface JudgeTask {
  /** With every segment read under the final interpretation. */
  file: ParsedFile;
  parsed: BlobRef;
  /** Faults of a whole column, which refuse the file under any policy. */
  columnProblems: Problem[];
  blobPrefix: string;
}
export type Validation = { accepted: BlobRef; report: BlobRef; counts: RecordCounts } | Rejected;

/** Judges the file as a whole: resolves duplicates and families, accounts for every record, and freezes those that pass. */
export async function judge(task: JudgeTask, { blobs, limits }: Workplace): Promise<Validation> {
  const { previous, ...file } = task.file;
  const { reading, interpretation } = file;
  const shelf = new Shelf(blobs, task.blobPrefix);
  const trials = await onePerKey(
    blobs,
    file,
    previous && (await unlessUnreadable(readJson(blobs, previous))),
  );
  const skips = file.spec.feed.onInvalid === 'skip';
  const skippedWithFamily = dropFamilies(trials);
  const accounts = trials.map((trial) => ({ trial, ...account(trial) }));
  const ignored = Object.fromEntries(accounts.flatMap((own) => own.ignored));
  assert(accounts[0]);
  const { counts } = accounts[0];

  const untold = new Set(task.columnProblems);
  function* told(batch: Iterable<Problem>): Iterable<Problem> {
    for (const found of batch) {
      for (const ofColumn of untold)
        if (ofColumn.code === found.code && ofColumn.field === found.field) untold.delete(ofColumn);
      yield found;
    }
  }
  async function* problems(): AsyncIterable<Iterable<Problem>> {
    for await (const batch of allProblems(blobs, trials, skips ? skippedWithFamily : []))
      yield untold.size > 0 ? told(batch) : batch;
    // Each cell at fault is a problem of its own, unless its row is ignored.
    yield [...untold].map((found) => ({ ...found, column: reading.columns[found.field ?? ''] ?? null }));
  }
  const about = { reading, ignored, parsed: task.parsed, interpretation };
  const report = await writeReport(shelf, about, problems(), limits.retainedProblems);
  if (task.columnProblems.length > 0 || (!skips && accounts.some((own) => own.counts.rejected > 0)))
    return { rejected: { report, counts } };

  const all = await Promise.all(accounts.map((own) => freeze(shelf, own.trial, own.counts)));
  const [verdict, ...verdicts] = all;
  assert(verdict);
  const frozen: FrozenSet = {
    ...file,
    ...verdict,
    ignored,
    numbering: randomUUID(),
    joined: await joinPacks(shelf, file),
  };
  if (verdicts.length > 0) {
    frozen.verdicts = verdicts;
    frozen.contentHash = hashOfJson(all.map(({ contentHash }) => contentHash));
  }
  return { accepted: await shelf.putJson('accepted', frozen), report, counts };
}

/** Each part's records, of which at most one with each key is still to be accepted. */
async function onePerKey(blobs: BlobStore, file: ParsedFile, last?: FrozenSet): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const part of partsOfFile(file)) {
    const trial = new Trial(part, await recordsInQuestion(blobs, file, part, last));
    const parents = trials[part.parent];
    if (parents) leaveOutWithParents(trial, parents);
    const { onDuplicate } = part.spec.feed;
    if (onDuplicate !== 'merge') chooseAmongDuplicates(trial, onDuplicate);
    else
      await mergeDuplicates(
        blobs,
        trial,
        (part.place === 0 ? last : last?.verdicts?.[part.place - 1])?.merges,
      );
    trials.push(trial);
  }
  return trials;
}
