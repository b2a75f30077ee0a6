import {
  DIGEST,
  linesOf,
  loadMerges,
  MERGED_DIGEST,
  MERGED_WORDS,
  mergeValues,
  readLines,
  SIGNATURE,
} from '@feedwright/accepted-set';
import { unlessUnreadable, type BlobStore } from '@feedwright/blobs';
import {
  decodeLine,
  encodeLine,
  problem,
  storedFields,
  type BlobRef,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import { mergedItemChecker } from '@feedwright/reading';
import { sharedHasher } from '@feedwright/runtime';
import { quote } from '@feedwright/values';
import { keyInMessage } from './duplicates';
import { groupByKey, type OpenGroup } from './merge-groups';
import { MERGED, UNMERGEABLE, type MergedItem, type Trial } from './trial';

type Group = OpenGroup & MergedItem;

/** Makes one item of the records that have one key. Only groups that the earlier file lacked are read. */
export async function mergeDuplicates(
  blobs: BlobStore,
  trial: Trial,
  earlier: BlobRef | undefined,
): Promise<void> {
  const { table, part } = trial;
  const groups = groupByKey(trial);
  if (groups.length === 0) return;
  const known = await earlierDigests(blobs, earlier);
  const fields = hashOf(Buffer.from(part.layout.fields.join()));
  const unknown: Group[] = [];
  for (const open of groups) {
    const digests = open.records.flatMap((record) => [
      table.word(record, DIGEST),
      table.word(record, DIGEST + 1),
    ]);
    const group = {
      ...open,
      signature: hashOf(new Uint8Array(Int32Array.from([...fields, ...digests]).buffer)),
    };
    const digest = known.get(group.signature.join());
    if (digest) accept(trial, group, digest);
    else unknown.push(group);
  }
  await readAndMerge(blobs, trial, unknown);
}

const hashOf = (bytes: Uint8Array): Int32Array => sharedHasher().ofBytes(bytes).slice(0, 2);

function accept({ table, merged }: Trial, group: Group, digest: Int32Array): void {
  table.setDigest(group.records[0] ?? 0, digest);
  merged.push(group);
}

/** By signature. */
async function earlierDigests(
  blobs: BlobStore,
  earlier: BlobRef | undefined,
): Promise<Map<string, Int32Array>> {
  const items = (earlier && (await unlessUnreadable(loadMerges(blobs, earlier))))?.items ?? new Int32Array();
  const pair = (at: number): Int32Array => items.subarray(at, at + 2);
  const digests = new Map<string, Int32Array>();
  for (let at = 0; at < items.length; at += MERGED_WORDS)
    digests.set(pair(at + SIGNATURE).join(), pair(at + MERGED_DIGEST));
  return digests;
}

/** An item of which some records have been read. */
interface Draft {
  values: Value[];
  /** For each value, the record that gave it. */
  givenBy: number[];
  hasConflict: boolean;
}

/** Reads the records in the file's order, and finishes each group at its last. */
async function readAndMerge(blobs: BlobStore, trial: Trial, groups: Group[]): Promise<void> {
  const { table, part, fates } = trial;
  const fields = storedFields(part.spec, part.layout.fields);
  const check = mergedItemChecker(part);
  const problems = new Map<number, Problem[]>();
  trial.explain = (record) => problems.get(record) ?? [];
  function reject(record: number, found: Problem[]): void {
    fates[record] = UNMERGEABLE;
    problems.set(record, found);
  }

  function add(draft: Draft, record: number, values: Value[]): void {
    const conflicts: Problem[] = [];
    // Keys that differ only in case are one key.
    for (let place = part.spec.catalog.key.length; place < values.length; place++) {
      const [held, value] = [draft.values[place] ?? null, values[place] ?? null];
      if (held === null) draft.givenBy[place] = record;
      if (held === null || value === null || held === value) continue;
      const [field = '', other] = [fields[place], trial.rowOf(draft.givenBy[place] ?? 0)];
      conflicts.push(
        problem(
          'key.conflict',
          `The item ${keyInMessage(table, record)} has the ${field} ${quote(held)} in ${trial.rowInWords(other)}, but ${quote(value)} in ${trial.rowInWords(trial.rowOf(record))}.`,
          { field, hint: 'Give both rows the same value, or empty the cell in one of them.' },
        ),
      );
    }
    draft.values = mergeValues(draft.values, values);
    if (conflicts.length === 0) return;
    draft.hasConflict = true;
    reject(record, conflicts);
  }

  function finish(group: Group, { values, hasConflict }: Draft): void {
    const [leader = 0] = group.records;
    const found = hasConflict ? [] : check(values);
    // What the item lacks may be in the row that was left out, which then stands for it.
    if (hasConflict || (found.length > 0 && group.isCut)) fates[leader] = MERGED;
    else if (found.length > 0) reject(leader, found);
    else accept(trial, group, hashOf(Buffer.from(encodeLine(values))));
  }

  const groupOf = new Map(groups.flatMap((group) => group.records.map((record) => [record, group] as const)));
  const drafts = new Map<Group, Draft>();
  for await (const batch of readLines(blobs, part, table, Uint32Array.from(groupOf.keys()).sort()))
    linesOf(batch).forEach((line, at) => {
      const record = batch.indexes[at] ?? 0;
      const group = groupOf.get(record);
      if (!group) return;
      const values = decodeLine(line);
      let draft = drafts.get(group);
      if (draft) add(draft, record, values);
      else drafts.set(group, (draft = { values, givenBy: values.map(() => record), hasConflict: false }));
      if (record !== group.records.at(-1)) return;
      drafts.delete(group);
      finish(group, draft);
    });
}
