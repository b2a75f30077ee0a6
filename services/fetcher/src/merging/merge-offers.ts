import { Readable } from 'node:stream';
import { catchUp, loadCatalog } from '@feedwright/catalog';
import { parentOf, type Actor, type FetchResult } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { announceAlerts } from '@feedwright/feed-health';
import { receive, storeUpload, withNewImport, type Intake } from '@feedwright/intake';
import { executeIn, isFullyApplied, isUnderWay, readImport, type ImportState } from '@feedwright/journal';
import {
  changedOffers,
  findMerge,
  inMergeSnapshot,
  mergeAll,
  mergeChanges,
  mergedFile,
  owedProducts,
  readRevisions,
  saveMerge,
  type Merged,
  type MergeProgress,
  type MergeRecord,
  type Merging,
  type Revisions,
} from '@feedwright/offers';
import { counted } from '@feedwright/words';
import type { FeedKey } from '../sourced-feeds';

export interface MergingFeed extends FeedKey {
  /** The catalog that is its source. */
  offers: string;
}

export interface MergeOptions {
  actor: Actor;
  signal: AbortSignal;
  /** A person asks, so what a rejected or cancelled merge owes is proposed again though no offer has changed. */
  asked?: boolean;
  /** Merge every product. */
  again?: boolean;
}

/** A changed offer costs look-ups of itself, its rivals and its product. Past this share, reading all is quicker. */
const CHANGED_SHARE_MAX = 0.05;
const FEW_CHANGES = 1_000;

interface Draft {
  merging: Merging;
  revisions: Revisions;
  asOf: string;
  /** Nothing if no change matters. */
  merged?: Merged;
}

const result = (outcome: FetchResult['outcome'], importId: string | null, message: string): FetchResult => ({
  outcome,
  importId,
  message,
  queued: 0,
  failure: null,
});

/** Starts one import for all that has changed, unless the last one has not ended. The caller holds the feed's lock. */
export async function mergeOffers(
  intake: Intake,
  feed: MergingFeed,
  options: MergeOptions,
): Promise<FetchResult> {
  const { database } = intake;
  const { tenant, name } = feed;
  const record = await findMerge(database, tenant, name);
  const last = record?.importId ? await readImport(database, record.importId) : undefined;
  const waits = result(
    'earlier-import',
    last?.id ?? null,
    'The last merge has not ended. Later changes wait for it.',
  );
  if (last && isUnderWay(last) && last.status !== 'planned') return waits;
  for (let source: string | undefined = feed.offers; source !== undefined;) {
    const catalog = await loadCatalog(database, tenant, source);
    await catchUp(database, catalog, { paced: !options.asked });
    source = parentOf(catalog.definition);
  }

  const draft = await inMergeSnapshot(
    database,
    feed,
    async (merging): Promise<Draft | undefined> => {
      // A plan that waits under another definition can never be applied, so nothing waits for it.
      if (last && isUnderWay(last) && record?.basis === merging.basis) return undefined;
      const { now } = await merging.tx.one<{ now: Date }>('SELECT now()');
      const merged = await mergeWhatIsDue(merging, record, options);
      return { merging, merged, revisions: await readRevisions(merging), asOf: now.toISOString() };
    },
    options.signal,
  );
  if (!draft) return waits;
  options.signal.throwIfAborted();

  const { merged } = draft;
  // Before the first offer has come, an empty snapshot would propose to take every product off sale.
  if (merged && (merged.ids ? merged.ids.length > 0 : merged.offers > 0 || last)) {
    // Otherwise a rejected merge would go unannounced when the next one succeeds at once.
    if (last && !isFullyApplied(last)) await announceAlerts(database, { tenant, feed: name });
    const importId = await startImport(intake, feed, options.actor, { ...draft, merged }, record, last);
    const what = merged.ids
      ? `the offers of ${counted(merged.ids.length, 'product')}`
      : counted(merged.offers, 'offer');
    return result('received', importId, `Merged ${what}.`);
  }
  if (record && merged?.ids !== null) {
    const products = merged ? [] : record.products;
    await database.transaction((tx) => save(tx, feed, draft, { ...record, products }));
  }
  return result('nothing-new', null, `Nothing new in ${feed.offers}.`);
}

async function mergeWhatIsDue(
  merging: Merging,
  record: MergeRecord | undefined,
  { asked, again }: MergeOptions,
): Promise<Merged | undefined> {
  if (again || record?.basis !== merging.basis) return mergeAll(merging);
  const linesMax = Math.max(FEW_CHANGES, record.offers * CHANGED_SHARE_MAX);
  const changed = await changedOffers(merging, record.revisions, linesMax);
  const owed = await owedProducts(merging.tx, record);
  if (changed?.size === 0 && !(asked && owed?.length !== 0)) return undefined;
  return changed && owed ? mergeChanges(merging, record.id, changed, owed) : mergeAll(merging);
}

async function save(
  tx: Session,
  { tenant, name }: FeedKey,
  { merging, revisions, merged }: Draft,
  progress: Omit<MergeProgress, 'basis' | 'revisions'>,
): Promise<void> {
  const id = await saveMerge(tx, tenant, name, { ...progress, basis: merging.basis, revisions });
  await merged?.index.save(tx, id);
}

function startImport(
  intake: Intake,
  feed: MergingFeed,
  actor: Actor,
  draft: Required<Draft>,
  record: MergeRecord | undefined,
  last: ImportState | undefined,
): Promise<string> {
  const { tenant, name } = feed;
  const { merging, merged, asOf } = draft;
  const whole = merged.ids === null;
  return withNewImport(intake.blobs, async ({ id, folder }) => {
    const stored = await storeUpload(intake, `${folder}upload`, Readable.from(mergedFile(merging, merged)));
    const fileName = `${whole ? 'all' : 'changed'} ${feed.offers}.csv`;
    const merge = { whole, basis: merging.spec.basis };
    const offers = { catalog: feed.offers, fields: merging.rules.fields };
    return intake.database.transaction(async (tx) => {
      if (last) await executeIn(tx, { tenant, importId: last.id }, { type: 'SupersedeImport', by: id });
      const progress =
        whole || !record
          ? { offers: merged.offers, wholeRevision: merging.products.revision, products: null }
          : { ...record, products: merged.ids };
      await save(tx, feed, draft, { ...progress, importId: id });
      return receive(tx, { tenant, role: 'supplier', feed: name, actor }, id, {
        catalog: merging.spec.feed.catalog,
        supplier: merging.products.supplier,
        source: { kind: 'file', feed: name, fileName, ...stored, merge, offers },
        asOf,
      });
    });
  });
}
