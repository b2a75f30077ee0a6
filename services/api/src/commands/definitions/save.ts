import { may } from '@feedwright/access';
import * as catalogs from '@feedwright/catalog';
import {
  ancestorsOf,
  isPaused,
  type CatalogDefinition,
  type Defined,
  type Definition,
  type DefinitionKind,
  type FeedDefinition,
  type Placeholder,
} from '@feedwright/contracts';
import { isEarly, isUnderWay, openImports, type ImportState } from '@feedwright/journal';
import {
  forgetItemEvents,
  refuseTopicClash,
  saveSubscriber,
  snapshotForAll,
} from '@feedwright/subscriptions';
import { counted } from '@feedwright/words';
import { differencesOf, placeholdersIn } from './differences';
import { namesTable } from './merge';
import { dropReviewItems, itemsLeftBehind, type Removing } from './remove';
import { reuseName } from './rename-feeds';
import { lastVersion, recordVersion } from './versions';

export interface Saving extends Removing {
  /** The old name for each feed that has just got a new one. */
  renames: ReadonlyMap<string, string>;
  byHand: boolean;
  placeholders: Placeholder[];
}

type Saved = Pick<Defined, 'version' | 'changed'> &
  Partial<Pick<Defined, 'notes' | 'losses' | 'sql' | 'renamedFrom'>>;

/** Saves each part, and records its version. */
export async function saveAll(saving: Saving, sent: Definition): Promise<Defined[]> {
  const { tx, caller } = saving;
  const depthOf = (name: string): number => ancestorsOf(name, sent.catalogs).length;
  const parentsFirst = Object.entries(sent.catalogs).sort(([a], [b]) => depthOf(a) - depthOf(b));
  const operator = may(caller, 'operate');
  return [
    ...(await saveEach(saving, 'catalog', parentsFirst, (name, part) => saveCatalog(saving, name, part))),
    ...(await saveEach(saving, 'feed', Object.entries(sent.feeds), (name, part) =>
      saveFeed(saving, name, part),
    )),
    ...(await saveEach(saving, 'subscriber', Object.entries(sent.subscribers), (name, part) =>
      saveSubscriber(tx, caller.tenant, name, part, { operator }),
    )),
  ];
}

async function saveEach<Part extends object>(
  saving: Saving,
  kind: DefinitionKind,
  parts: [string, Part][],
  save: (name: string, part: Part) => Promise<Saved>,
): Promise<Defined[]> {
  const { tx, caller, byHand } = saving;
  const defined: Defined[] = [];
  for (const [name, definition] of parts) {
    const last = await lastVersion(tx, caller.tenant, { kind, name });
    const { version, changed, renamedFrom, notes = [], losses = [], sql = [] } = await save(name, definition);
    // A secret stays one when somebody saves the definition in an editor, which knows no variables.
    const known = placeholdersIn(
      [definition, last?.definition],
      [...saving.placeholders, ...(last?.placeholders ?? [])],
    );
    const placeholders = placeholdersIn(definition, known);
    await recordVersion(tx, caller, { kind, name, version, definition, renamedFrom, byHand, placeholders });
    if (changed && last?.byHand && !byHand)
      notes.push(`This replaces version ${last.version}, which ${last.actor.name} saved by hand.`);
    const action = !changed
      ? 'unchanged'
      : renamedFrom
        ? 'renamed'
        : last?.definition
          ? 'updated'
          : 'created';
    const differences = changed ? differencesOf(last?.definition, definition, known) : [];
    defined.push({ kind, name, version, changed, action, renamedFrom, differences, notes, losses, sql });
  }
  return defined;
}

async function saveCatalog(
  { tx, caller, dryRun }: Saving,
  name: string,
  part: CatalogDefinition,
): Promise<Saved> {
  const { tenant, actor } = caller;
  await refuseTopicClash(tx, 'catalog', tenant, name);
  // It is known to be unchanged, but saving it would put back a trigger that the operator has released.
  if (!may(caller, 'operate') && namesTable(part))
    return { version: (await catalogs.loadCatalog(tx, tenant, name)).version, changed: false };
  const { hasNewKey, ...saved } = await catalogs.saveCatalog(tx, tenant, name, part, {
    dryRun,
    actor: actor.name,
  });
  if (!hasNewKey) return saved;

  // Whoever holds items by their key would get each a second time, and no event can take the first away.
  if (!dryRun) await forgetItemEvents(tx, { tenant, catalog: name });
  const losses = (await snapshotForAll(tx, { tenant, catalog: name })).map((subscriber) => ({
    name: subscriber ?? name,
    message: `${subscriber ? `The subscriber ${subscriber}` : 'Whoever reads its Kafka topic'} must discard what it holds, and is sent a snapshot.`,
  }));
  const note =
    'Events now spell the key in another way, so their readers must start again. Every cursor expires.';
  return { ...saved, notes: [...saved.notes, note], losses: [...saved.losses, ...losses] };
}

async function saveFeed(
  { tx, caller, whole, renames }: Saving,
  name: string,
  part: FeedDefinition,
): Promise<Saved> {
  const { tenant } = caller;
  const [renamedFrom, supplier] = [renames.get(name), part.supplier ?? name];
  const before = await catalogs.findFeed(tx, tenant, name);
  const notes = before ? [] : await reuseName(tx, tenant, name, part);
  const saved = await catalogs.saveFeed(tx, tenant, name, part, { renamed: renamedFrom !== undefined });
  if (!before || !saved.changed) return { ...saved, notes };

  notes.push(...(await itemsLeftBehind(tx, before, whole)));
  const waiting = (await openImports(tx, tenant, { feed: name })).filter(isUnderWay);
  if (isPaused(part) && !isPaused(before.definition)) notes.push(...effectsOfPause(waiting));
  const moves = before.definition.catalog !== part.catalog || before.supplier !== supplier;
  const losses = [
    waiting.length > 0 &&
      moves &&
      `With another catalog or supplier, ${counted(waiting.length, 'import')} not yet applied will fail.`,
    await dropReviewItems(tx, { tenant, name, supplier }, catalogs.catalogsOfFeed(part)),
  ];
  return {
    ...saved,
    renamedFrom,
    notes,
    losses: losses.flatMap((message) => (message ? [{ name, message }] : [])),
  };
}

function effectsOfPause(waiting: ImportState[]): string[] {
  const early = waiting.filter(isEarly).length;
  const others = waiting.length - early;
  return [
    early > 0 && `Until it is enabled again, that holds back ${counted(early, 'import')} for a later time.`,
    others > 0 &&
      `Pausing does not stop ${counted(others, 'import')} not yet applied. Cancel what should not go on.`,
  ].filter((note) => note !== false);
}
