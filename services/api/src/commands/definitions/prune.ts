import type { Definition } from '@feedwright/contracts';
import type { Queryable } from '@feedwright/database';
import { readVersions, type Named } from './versions';

export interface Removal extends Named {
  /** Reasons to think that it is a mistake. */
  doubts: string[];
}

/** With fewer, losing most of the feeds is no sign of a mistake. */
const MASS_REMOVAL_FEEDS_MIN = 3;

const lacking = (stored: object, sent: object): string[] =>
  Object.keys(stored).filter((name) => !Object.hasOwn(sent, name));

/** The stored feeds and subscribers that were not sent. */
export async function pruned(
  db: Queryable,
  tenant: string,
  stored: Definition,
  sent: Definition,
): Promise<Removal[]> {
  const removals: Removal[] = [];
  const wrongFiles = signOfWrongFiles(stored, sent);
  for (const kind of ['subscriber', 'feed'] as const) {
    for (const name of lacking(stored[`${kind}s`], sent[`${kind}s`])) {
      const versions = await readVersions(db, tenant, { kind, name });
      const removedAt = versions.findIndex(({ definition }) => !definition);
      const own = removedAt < 0 ? versions : versions.slice(0, removedAt);
      const handMade = own.length > 0 && own.every(({ byHand }) => byHand);
      const doubts = [
        wrongFiles,
        handMade && `${own.at(-1)?.actor.name} made it by hand, and no file has it.`,
      ];
      removals.push({ kind, name, doubts: doubts.filter((doubt) => doubt !== false) });
    }
  }
  return removals;
}

function signOfWrongFiles(stored: Definition, sent: Definition): string | false {
  const sections = ['catalogs', 'feeds', 'subscribers'] as const;
  if (
    !sections.some((section) =>
      Object.keys(sent[section]).some((name) => Object.hasOwn(stored[section], name)),
    )
  )
    return 'The files name nothing that is defined here, so they may be the wrong ones.';
  const [gone, all] = [lacking(stored.feeds, sent.feeds).length, Object.keys(stored.feeds).length];
  return (
    gone >= MASS_REMOVAL_FEEDS_MIN &&
    gone > all / 2 &&
    `The files lack ${gone} of ${all} feeds, so some files may be missing.`
  );
}
