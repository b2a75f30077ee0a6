import {
  activeItems,
  allRecords,
  missingChildren,
  pairRecords,
  parentKeysIn,
  suspectsInTable,
  type AcceptedSet,
  type Suspects,
} from '@feedwright/accepted-set';
import {
  isUntouched,
  lastAppliedFile,
  lastAppliedTwin,
  type Change,
  type NewItems,
} from '@feedwright/catalog';
import { ACTION, keyFieldOfPrevious, type BlobRef } from '@feedwright/contracts';
import { undoneImports } from '@feedwright/journal';
import { readAhead } from '@feedwright/runtime';
import { checkCurrencies } from '../holds/currency-change';
import { FileHolds } from '../holds/file-holds';
import { fileNameOf, olderFileHold } from '../holds/older-file';
import { unlessOnlySetAsideSince } from '../holds/replaced-twin';
import { rowsSettleRules } from '../item-rules';
import type { PlanContext, Proposal } from '../proposal';
import { hashLookups } from '../references/references';
import { FileRenames } from '../renames/file-renames';
import { FeedRules } from './feed-rules';
import { findLaterFiles, type FileTimes } from './later-files';
import { lookupsUsed } from './lookups-used';
import { readNewerValues, type Newer } from './newer-values';
import { suspectsSince } from './suspects-since';
import { parentFinder } from '../references/parents';

/** With more, the next file is compared with the table, which costs less than keeping them in each plan. */
const SPARED_PARENTS_MAX = 20_000;

export interface FileFacts extends FileTimes {
  sha256: string;
  report?: BlobRef;
  /** Of all parts. Only the feed's own part has it, and asks whether the file is an old one. */
  contentHash?: string;
}

export async function proposeFile(
  context: PlanContext,
  set: AcceptedSet,
  facts: FileFacts,
): Promise<Proposal> {
  const { feed, sha256, report } = facts;
  const { tx, scope } = context;
  const { spec } = set;
  const { contentHash = set.contentHash } = facts;
  const fields = set.fields.filter((name) => name !== ACTION && !keyFieldOfPrevious(name));
  const rules = new FeedRules(scope.table.model, spec.feed, set.fields, context.parents && true);
  const last = await lastAppliedFile(tx, scope.id, feed);
  const undone = await undoneImports(tx, scope.table.catalog.tenant, scope.supplier);
  // After an undo, the file before it is the current one again.
  const current =
    last && undone.includes(last.importId) ? await lastAppliedFile(tx, scope.id, feed, undone) : last;
  const isOwn = facts.contentHash !== undefined;
  const twin = isOwn ? await lastAppliedTwin(tx, scope.id, feed, { sha256, contentHash }, undone) : undefined;
  const replaced = await unlessOnlySetAsideSince(context, twin, current);
  const lookupsHash = await hashLookups(context, fields);

  const untouched = await isUntouched(tx, scope);
  // A delta file is all change, and one of its rows says nothing about what the last file's did.
  const remembered =
    untouched || spec.feed.action ? undefined : await suspectsSince(context, set, last, lookupsHash);
  const found = untouched
    ? { records: allRecords(set), absent: [] }
    : (remembered ?? (await suspectsInTable(context, set)));
  const { absent, spared } = untouched ? { absent: [] } : await missingChildren(context, set, found);
  const suspects = { records: found.records, absent };
  const later = await findLaterFiles(context, facts, spec.feed.mode, undone);
  const renamed = await FileRenames.find(context, set, untouched ? new Uint32Array() : found.records, last);
  const mayChange = { ...suspects, absent: [...absent, ...renamed.origins] };
  const newer = await renamed.settle(await readNewerValues(context, set, mayChange, later.standing));
  const hasReferences = fields.some(
    (name) => spec.catalog.fields[name]?.type === 'reference' && name !== spec.catalog.belongsTo,
  );
  const currency = await checkCurrencies(context, set, current);
  const holds = new FileHolds(context, set, untouched, renamed.unread);

  return {
    basis: spec.basis,
    fields,
    cleared: rules.supplied.filter(({ clears }) => clears).map(({ field }) => field),
    deletes: spec.feed.missing.delete,
    sheets: set.sheets,
    strict: spec.feed.onInvalid === 'reject',
    renames: renamed.renames,
    changes: () =>
      untouched && rules.addsAnyRecord && !hasReferences && rowsSettleRules(scope.table)
        ? allNew(context, set, rules, suspects.records, holds)
        : compared(context, set, rules, suspects, newer, holds, renamed),
    file: {
      counts: set.counts,
      contentHash,
      batchRows: spec.feed.batchRows,
      repeats: twin?.importId,
      currencies: currency.currencies,
      lookupsHash,
      spared: spared && spared.length > SPARED_PARENTS_MAX ? null : spared,
      watch: (change) => holds.watch(change),
      remarks: () => holds.unknownKeys.inWords(),
      holds: async (tally) => [
        ...(await holds.raised(tally, report)),
        ...currency.holds,
        ...(isOwn
          ? await olderFileHold(facts, spec.feed.mode, later.lastBefore(current), replaced, (file) =>
              fileNameOf(tx, file),
            )
          : []),
      ],
    },
    checks: [
      remembered
        ? "Compared with the stored items wherever the file differs from this feed's last one, or anyone has written since."
        : 'Compared every record with the stored items.',
      ...lookupsUsed(spec),
    ],
  };
}

async function* allNew(
  context: PlanContext,
  set: AcceptedSet,
  rules: FeedRules,
  records: Uint32Array,
  holds: FileHolds,
): AsyncIterable<NewItems | Change[]> {
  const findParents = await parentFinder(context);
  for await (const { indexes, lines } of readAhead(set.lines(records))) {
    const named = new Set(findParents && parentKeysIn(set, lines, indexes.length));
    const parents = [...named].filter((key) => key !== null);
    if (findParents && (await findParents(parents)).length < parents.length) {
      // These take the long way, on which a record without its parent is rejected.
      for await (const pairs of pairRecords(context, set, indexes))
        yield pairs.flatMap(({ wanted, stored, row }) => rules.present(wanted, stored, row) ?? []);
      continue;
    }
    const [rowNumbers, identities]: [number[], string[]] = [[], []];
    for (const index of indexes) {
      rowNumbers.push(set.rowNumberAt(index));
      identities.push(set.identityAt(index));
    }
    const items = { lines, rowNumbers, identities };
    holds.watchNewItems(items);
    yield items;
    context.onProgress((indexes.at(-1) ?? 0) / records.length);
  }
}

/** Renames, then records in the file's order, then missing items, so that deactivations are applied last. */
async function* compared(
  context: PlanContext,
  set: AcceptedSet,
  rules: FeedRules,
  { records, absent }: Suspects,
  newer: ReadonlyMap<string, Newer>,
  holds: FileHolds,
  renamed: FileRenames,
): AsyncIterable<Change[]> {
  yield* renamed.lines(rules, absent, newer);
  let activeCount = set.counts.accepted - records.length;
  // What the renames have planned is counted, and not looked up again.
  function isOpen(identity: string): boolean {
    const stored = renamed.renames.storedIfCovered(identity);
    if (stored?.active) activeCount += 1;
    return !stored;
  }
  if (renamed.renames.shifts.size > 0)
    [records, absent] = [records.filter((index) => isOpen(set.identityAt(index))), absent.filter(isOpen)];
  let done = 0;
  for await (const pairs of pairRecords(context, set, records)) {
    const changes: Change[] = [];
    for (const { identity, wanted, stored, row } of pairs) {
      if (stored.active) activeCount += 1;
      if (renamed.covers(identity)) continue;
      const change = rules.present(wanted, stored, row, newer.size > 0 ? newer.get(identity) : undefined);
      if (change) changes.push(change);
      if (change?.kind === 'changed' && !stored.active) holds.offSale.add(change);
      const unknown = rules.unknownKey(wanted, stored);
      if (unknown) holds.watchUnknownKey(row, unknown);
    }
    yield changes;
    context.onProgress((done += pairs.length) / (records.length + absent.length));
  }
  for await (const items of activeItems(context, absent, rules.fieldsWhenMissing)) {
    activeCount += items.length;
    yield items
      .filter(({ identity }) => !renamed.covers(identity))
      .flatMap(
        ({ identity, stored }) =>
          rules.absent(stored, set.withheldIdentities.has(identity), newer.get(identity)) ?? [],
      );
  }
  holds.activeItems = activeCount;
}
