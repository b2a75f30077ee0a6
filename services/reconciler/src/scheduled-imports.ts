import { endedTokens } from '@feedwright/access';
import type { Database } from '@feedwright/database';
import { execute, importsToRelease, scheduledByTokens } from '@feedwright/journal';

/** Has each import whose effective time has come planned again. Nothing is kept in memory, so a restart loses none. */
export async function releaseDueImports(database: Database): Promise<void> {
  const now = new Date();
  for (const { replacedBy, ...target } of await importsToRelease(database, now)) {
    await execute(
      database,
      target,
      replacedBy
        ? { type: 'SupersedeImport', by: replacedBy }
        : { type: 'ReleaseImport', now: now.toISOString() },
    );
  }
}

/** The applier would refuse these too, but only on their day, when nobody may be there to approve them again. */
export async function withdrawEndedApprovals(database: Database): Promise<void> {
  const scheduled = await scheduledByTokens(database);
  const ended = await endedTokens(
    database,
    scheduled.map(({ tokenId }) => tokenId),
  );
  for (const { tokenId, ...target } of scheduled)
    if (ended.includes(tokenId))
      await execute(database, target, { type: 'WithdrawScheduledApproval', tokenId });
}
