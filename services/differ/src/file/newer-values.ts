import {
  listedParents,
  openPart,
  parentKeysIn,
  type AcceptedSet,
  type Suspects,
} from '@feedwright/accepted-set';
import { unlessUnreadable } from '@feedwright/blobs';
import { ACTIVE, findFeedOf, KEY, readChanges, touchedBy } from '@feedwright/catalog';
import { deactivates, decodeLine, parentOf, saysWhatIsOnSale } from '@feedwright/contracts';
import { isFullyApplied, readImport } from '@feedwright/journal';
import type { PlanContext } from '../proposal';
import type { LaterFile } from './later-files';

/** For one item: the feed that has a later word on each field, or on `ACTIVE`. */
export type Newer = Record<string, string>;

/** Opening a file costs as much as its size, so of any more than these only the writes count. */
const FILES_OPENED_MAX = 100;

/** What later files have said about the items that this file may change, by identity. */
export async function readNewerValues(
  context: PlanContext,
  set: AcceptedSet,
  { records, absent }: Suspects,
  files: readonly LaterFile[],
): Promise<ReadonlyMap<string, Newer>> {
  const newer = new Map<string, Newer>();
  if (files.length === 0 && !context.unaddedParents?.size) return newer;
  const suspects = new Set([...Array.from(records, (index) => set.identityAt(index)), ...absent]);
  const wanted = [
    ...set.fields.slice(set.spec.catalog.key.length),
    ...Object.keys(set.spec.feed.missing.set),
  ];
  const opened = new Set<string>();
  const parents = await parentsOfRecords(context, set, records);
  const notesOf =
    (feed: string): Note =>
    (identity, fields) => {
      if (!suspects.has(identity)) return;
      const feeds = newer.get(identity) ?? {};
      for (const field of fields) feeds[field] ??= feed;
      newer.set(identity, feeds);
    };

  for (const file of suspects.size > 0 ? files : []) {
    const note = notesOf(file.feed);
    const rejected = await noteWrites(context, file, note);
    const overlaps =
      saysWhatIsOnSale(set.spec.feed) ||
      set.spec.catalog.belongsTo !== undefined ||
      file.runs.some(({ layout }) => layout.fields.some((field) => wanted.includes(field)));
    if (!overlaps || opened.has(file.contentHash) || opened.size === FILES_OPENED_MAX) continue;
    opened.add(file.contentHash);
    await noteCells(
      context,
      file,
      [...suspects].filter((identity) => !rejected.has(identity)),
      note,
      { absences: set.spec.feed.action !== undefined, parents },
    );
  }
  // No item can go to a parent that is not added.
  for (const [identity, parent] of parents) {
    const feed = context.unaddedParents?.get(parent);
    if (feed !== undefined) notesOf(feed)(identity, [KEY, set.spec.catalog.belongsTo ?? '']);
  }
  return newer;
}

/** In a child catalog, the parent that each of these records names. Both are given as identities. */
async function parentsOfRecords(
  { scope }: PlanContext,
  set: AcceptedSet,
  records: Uint32Array,
): Promise<Map<string, string>> {
  const parents = new Map<string, string>();
  const model = scope.table.family.parent?.model;
  if (!model) return parents;
  for await (const { indexes, lines } of set.lines(records))
    for (const [at, key] of parentKeysIn(set, lines, indexes.length).entries())
      parents.set(set.identityAt(indexes[at] ?? 0), model.identityOf([key]));
  return parents;
}

type Note = (identity: string, fields: string[]) => void;

/** From the change log. Gives the items whose rows the file had, and which were refused or set aside. */
async function noteWrites(
  { tx, scope }: PlanContext,
  { feed, runs }: LaterFile,
  note: Note,
): Promise<Set<string>> {
  const { model, catalog } = scope.table;
  // These count also where the item had them already.
  const whenMissing = Object.keys((await findFeedOf(tx, catalog, feed))?.missing.set ?? {});
  const rejected = new Set<string>();
  for (const run of runs) {
    for await (const changes of readChanges(tx, run, run)) {
      for (const change of changes) {
        const identity = model.identityOf(change.key);
        if (change.kind === 'rejected' || change.aside) rejected.add(identity);
        if (change.kind !== 'rejected')
          note(identity, [...touchedBy(change), ...(change.kind === 'deactivated' ? whenMissing : [])]);
        // An older file cannot list the item under this key, so it is not missing from it.
        if (change.renamed) note(identity, [ACTIVE]);
      }
    }
  }
  return rejected;
}

/** From the file itself, while it is kept. A cell that repeats the stored value writes nothing, and is newer all the same. */
async function noteCells(
  { tx, blobs, scope }: PlanContext,
  { importId }: LaterFile,
  identities: string[],
  note: Note,
  { absences, parents }: { absences: boolean; parents: ReadonlyMap<string, string> },
): Promise<void> {
  const state = await readImport(tx, importId);
  const accepted = state && isFullyApplied(state) ? state.accepted : undefined;
  const partOf = async (catalog: string | undefined): Promise<AcceptedSet | undefined> =>
    accepted && catalog !== undefined ? unlessUnreadable(openPart(blobs, accepted, catalog)) : undefined;
  const set = await partOf(scope.table.catalog.name);
  if (!set) return;
  const parentSet = await partOf(parentOf(scope.table.definition));
  const clears = (field: string): boolean => set.spec.feed.columns?.[field]?.onEmpty === 'clear';
  const { feed } = set.spec;
  const [onSale, offSale] = [
    saysWhatIsOnSale(feed) || parentSet || feed.missing.delete ? [ACTIVE] : [],
    [ACTIVE, ...Object.keys(feed.missing.set)],
  ];
  // A snapshot also speaks of the items that it lacks, which an older delta file must not bring back.
  const lacked = identities.filter((one) => set.indexOf(one) < 0 && !set.withheldIdentities.has(one));
  for (const identity of absences && feed.mode === 'snapshot' ? lacked : []) note(identity, offSale);
  // And a file that lists a parent lists all its children.
  const listed = parentSet && (await listedParents(parentSet, { rejected: new Set(), deleted: new Set() }));
  for (const identity of lacked)
    if (listed?.has(parents.get(identity) ?? '')) note(identity, [ACTIVE, set.spec.catalog.belongsTo ?? '']);
  const indexes = identities.map((identity) => set.indexOf(identity)).filter((index) => index >= 0);
  for await (const { lines } of set.lines(Uint32Array.from(indexes).sort(), 'skip')) {
    for (const line of lines.toString().split('\n').slice(0, -1)) {
      const values = decodeLine(line);
      const given = set.fields.filter((field, place) => values[place] !== null || clears(field));
      note(
        scope.table.model.identityOf(values),
        deactivates(set.fields, values) ? offSale : [...given, ...onSale],
      );
    }
  }
}
