import { catchUp, loadCatalog } from '@feedwright/catalog';
import {
  definitionSchema,
  isPaused,
  Refusal,
  withPendingRenames,
  type BasedOn,
  type Defined,
  type Definition,
  type DefinitionOutcome,
  type Loss,
  type Placeholder,
} from '@feedwright/contracts';
import { politeTransaction, type Session } from '@feedwright/database';
import { renameMistakes } from '../../definitions/check-renamed-fields';
import type { Source } from '../../definitions/document';
import type { Context } from '../command';
import { checkWhole, storedDefinition } from './merge';
import { pruned, type Removal } from './prune';
import { affectedFeeds, rehearse, type AffectedFeed, type TriedFile } from './rehearse';
import { remove } from './remove';
import { renameFeeds } from './rename-feeds';
import { saveAll } from './save';
import { refuseIfMoved, type Named } from './versions';

/** Every change of what is defined is one of these. */
export interface DefinitionChange {
  sent?: Definition;
  /** What `sent` was read from, so that mistakes name their lines. */
  source?: Source;
  placeholders?: Placeholder[];
  basedOn?: BasedOn;
  remove?: Named;
  prune?: boolean;
  confirm?: string[];
  dryRun?: boolean;
  rehearse?: string[];
  /** The file for the feeds under `rehearse`, instead of their last. */
  tried?: TriedFile;
}

const LOCK_DEFINITIONS = `SELECT pg_advisory_xact_lock(hashtextextended('feedwright.definitions ' || $1, 0))`;

export function whileDefining<T>(
  { database, caller, signal }: Context,
  work: (tx: Session) => Promise<T>,
): Promise<T> {
  async function alone(tx: Session): Promise<T> {
    await tx.run(LOCK_DEFINITIONS, [caller.tenant]);
    return work(tx);
  }
  return politeTransaction(database, alone, { signal });
}

/** All of it or nothing. A dry run does the same work and rolls it back, but only lists what it would do to a table. */
export async function applyChange(
  context: Context,
  change: DefinitionChange,
  /** For a change that is worked out from what is stored. */
  complete?: (tx: Session) => Promise<DefinitionChange>,
): Promise<DefinitionOutcome> {
  const { database, blobs, caller } = context;
  const { dryRun = false, confirm = [] } = change;
  const { defined, unconfirmed, affected } = await whileDefining(context, async (tx) => {
    await tx.run('SAVEPOINT unchanged');
    const made = await makeChange(tx, context, { ...change, ...(await complete?.(tx)) });
    const losses = made.defined.flatMap(({ losses }) => losses).filter((loss) => !isConfirmed(loss, confirm));
    if (dryRun) await tx.run('ROLLBACK TO unchanged');
    else if (losses.length > 0) throw refusalOf(losses);
    return { ...made, unconfirmed: namesOf(losses) };
  });
  for (const { kind, name, action } of dryRun ? [] : defined) {
    // This adopts the rows that are there, and publishes what a migration did to them.
    if (kind === 'catalog' && action !== 'removed')
      await catchUp(database, await loadCatalog(database, caller.tenant, name));
    if (kind === 'feed' && action === 'removed') await blobs.deleteUnder(`fetched/${caller.tenant}/${name}/`);
  }
  // Reading files takes time, so it happens with no lock held.
  const rehearsals = await rehearse(context, affected);
  const running = affected.filter(({ spec }) => !isPaused(spec.feed)).map(({ feed }) => feed);
  const rejects = rehearsals.some(({ feed, outcome }) => outcome === 'rejected' && running.includes(feed));
  return { dryRun, defined, unconfirmed, rehearsals, passes: unconfirmed.length === 0 && !rejects };
}

async function makeChange(
  tx: Session,
  context: Context,
  change: DefinitionChange,
): Promise<{ defined: Defined[]; affected: AffectedFeed[] }> {
  const { caller } = context;
  const { tenant } = caller;
  const { sent: given = definitionSchema.parse({}), basedOn, placeholders = [], dryRun = false } = change;
  await refuseIfMoved(tx, tenant, basedOn ?? {});
  const { feeds, renames, mistakes } = await renameFeeds(tx, tenant, given.feeds);
  const stored = await storedDefinition(tx, tenant);
  const catalogs = Object.entries(given.catalogs).map(([name, catalog]) => {
    const fields = stored.catalogs[name]?.fields;
    mistakes.push(...renameMistakes(name, catalog, fields));
    return [name, withPendingRenames(catalog, fields)] as const;
  });
  const sent = { ...given, catalogs: Object.fromEntries(catalogs), feeds };
  const removals = change.prune ? await pruned(tx, tenant, stored, sent) : [];
  if (change.remove) removals.push({ ...change.remove, doubts: [] });
  const whole = wholeOf(stored, sent, removals);
  // A removal alone is not checked, because it may be the cure for a definition that no longer passes.
  if (change.sent) await checkWhole(tx, context, { stored, sent, whole }, mistakes, change.source);

  const saving = { tx, caller, dryRun, whole, renames, placeholders, byHand: basedOn !== undefined };
  const defined = await saveAll(saving, sent);
  for (const removal of removals) defined.push(await remove(saving, removal, removal.doubts));
  return {
    defined,
    affected: dryRun ? await affectedFeeds(tx, tenant, whole, defined, change) : [],
  };
}

export function wholeOf(stored: Definition, sent: Definition, removals: Removal[]): Definition {
  const whole = {
    catalogs: { ...stored.catalogs, ...sent.catalogs },
    feeds: { ...stored.feeds, ...sent.feeds },
    subscribers: { ...stored.subscribers, ...sent.subscribers },
  };
  for (const { kind, name } of removals) Reflect.deleteProperty(whole[`${kind}s`], name);
  return whole;
}

/** The loss `products.title` is also confirmed by the name of its catalog or of its field. */
const isConfirmed = ({ name }: Loss, confirm: string[]): boolean =>
  [name, ...name.split('.')].some((part) => confirm.includes(part));

const namesOf = (losses: Loss[]): string[] => [...new Set(losses.map(({ name }) => name))];

function refusalOf(losses: Loss[]): Refusal {
  const lines = losses.map(({ name, message }) => `  ${name}: ${message}`);
  const flags = namesOf(losses).map((name) => `--confirm ${name}`);
  return new Refusal(
    'definition.unconfirmed',
    `Nothing was changed, because this would lose something:\n${lines.join('\n')}\nIf that is meant, add ${flags.join(' ')}`,
  );
}
