import { moveTokens } from '@feedwright/access';
import { findFeed, lockFeed, renameFeed, writtenOut } from '@feedwright/catalog';
import type { Definition, FeedDefinition } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import { clearAlerts } from '@feedwright/feed-health';
import { moveKeys } from '@feedwright/intake';
import { lastImportOfFeed, moveImports } from '@feedwright/journal';
import type { Mistake } from '../../definitions/mistakes';
import { lastVersion, moveVersions, readVersions } from './versions';

export interface RenamedFeeds {
  /** As they are stored: `renamedFrom` is an instruction, so taking it out of the file changes nothing. */
  feeds: Definition['feeds'];
  /** The old name for each new one. */
  renames: Map<string, string>;
  mistakes: Mistake[];
}

/** Carries out each `renamedFrom` whose old feed is still there. */
export async function renameFeeds(
  tx: Session,
  tenant: string,
  sent: Definition['feeds'],
): Promise<RenamedFeeds> {
  const result: RenamedFeeds = { feeds: {}, renames: new Map(), mistakes: [] };
  for (const [name, { renamedFrom, ...feed }] of Object.entries(sent)) {
    const message = renamedFrom && (await faultOf(tx, tenant, sent, renamedFrom, name));
    if (message) result.mistakes.push({ path: ['feeds', name, 'renamedFrom'], message });
    else if (
      renamedFrom &&
      (await findFeed(tx, tenant, renamedFrom)) &&
      !(await findFeed(tx, tenant, name))
    ) {
      await moveFeed(tx, tenant, renamedFrom, name);
      result.renames.set(name, renamedFrom);
    }
    result.feeds[name] = await withKeptSupplier(tx, tenant, name, feed, result.renames.has(name));
  }
  return result;
}

const formerNames = async (tx: Session, tenant: string, name: string): Promise<string[]> =>
  (await readVersions(tx, tenant, { kind: 'feed', name })).flatMap(({ renamedFrom }) => renamedFrom ?? []);

async function faultOf(
  tx: Session,
  tenant: string,
  sent: Definition['feeds'],
  from: string,
  to: string,
): Promise<string | undefined> {
  if (Object.hasOwn(sent, from)) return `The feed ${from} is still defined. Remove it, or this line.`;
  if (Object.entries(sent).some(([name, { renamedFrom }]) => renamedFrom === from && name !== to))
    return `Another feed is renamed from ${from} too.`;
  const haveBoth = (await findFeed(tx, tenant, from)) && (await findFeed(tx, tenant, to));
  if (haveBoth && !(await formerNames(tx, tenant, to)).includes(from))
    return `Both ${from} and ${to} exist. Remove one of them first.`;
  return undefined;
}

/** A feed's supplier is its name unless it says otherwise. Under a new name it would add every item a second time. */
async function withKeptSupplier(
  tx: Session,
  tenant: string,
  name: string,
  feed: FeedDefinition,
  renamed: boolean,
): Promise<FeedDefinition> {
  if (feed.supplier !== undefined) return feed;
  const supplier = (await findFeed(tx, tenant, name))?.supplier ?? name;
  const keeps = supplier !== name && (renamed || (await formerNames(tx, tenant, name)).length > 0);
  return keeps ? writtenOut({ name, supplier, definition: feed }) : feed;
}

async function moveFeed(tx: Session, tenant: string, from: string, to: string): Promise<void> {
  await lockFeed(tx, tenant, from);
  await clearAlerts(tx, { tenant, feed: from });
  if (await lastVersion(tx, tenant, { kind: 'feed', name: to })) {
    const label = await retireName(tx, tenant, to);
    await moveVersions(tx, tenant, { kind: 'feed', name: to }, label);
  }
  await moveRecords(tx, tenant, from, to);
  await moveVersions(tx, tenant, { kind: 'feed', name: from }, to);
}

async function moveRecords(tx: Session, tenant: string, from: string, to: string): Promise<void> {
  for (const move of [moveImports, moveKeys, moveTokens, renameFeed]) await move(tx, tenant, from, to);
}

/** Files what a removed feed has left under a name that no feed can have. */
async function retireName(tx: Session, tenant: string, name: string): Promise<string> {
  const removal = await lastVersion(tx, tenant, { kind: 'feed', name });
  const label = `${name} (removed ${removal?.at.toISOString()})`;
  await moveRecords(tx, tenant, name, label);
  return label;
}

/**
 * A removed feed that comes back goes on where it stopped. One that only has its name must not show the other's
 * files to its supplier, nor inherit its alerts.
 */
export async function reuseName(
  tx: Session,
  tenant: string,
  name: string,
  feed: FeedDefinition,
): Promise<string[]> {
  const last = await lastImportOfFeed(tx, tenant, name);
  if (!last) return [];
  if (last.catalog === feed.catalog && last.supplier === (feed.supplier ?? name))
    return [`It goes on with the items and imports of the removed feed ${name}, whose supplier it has.`];
  return [
    `The imports of the removed feed ${name} are now listed as "${await retireName(tx, tenant, name)}".`,
  ];
}
