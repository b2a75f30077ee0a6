import type { CatalogView, Draft, FileSettings } from '@feedwright/client';
import { carryOver } from '../settings/carry-over';
import { freeName, renameCatalog, renameField } from '../settings/renaming';
import { isSame, type Setup } from '../settings/setup';

/** What a draft is made from. */
export interface Choice {
  file: File;
  /** Without one, the feed makes its own. */
  catalog: CatalogView | undefined;
  settings: FileSettings;
  flat?: boolean;
}

export interface Work extends Choice {
  draft: Draft;
  /** The setup before anyone changed it. */
  drafted: Setup;
  setup: Setup;
}

/** For a catalog that exists, the draft only says how to read the file. A suggested column waits to be taken. */
function setupOfDraft({ definition }: Draft, { catalog, settings }: Choice, takenCatalogs: string[]): Setup {
  const [first] = Object.entries(definition.feeds);
  if (!first) throw new Error('A draft has a feed.');
  const [name, own] = first;
  const feed = { ...own, mode: undefined, file: { ...own.file, ...settings } };
  if (!catalog)
    return renameCatalog(
      { name, feed, catalogs: definition.catalogs },
      freeName(feed.catalog, takenCatalogs),
    );
  return {
    name,
    feed: { ...feed, catalog: catalog.name, columns: {}, guards: { ...feed.guards, maxJump: {} } },
    catalogs: { [catalog.name]: catalog.definition },
  };
}

/** Takes over the names that a person gave to the catalog, and to the field for each column. */
function namedLike(drafted: Setup, { feed }: Setup): Setup {
  const given = Object.entries(feed.columns ?? {});
  return Object.entries(drafted.feed.columns ?? {}).reduce(
    (setup, [name, { from, at }]) => {
      const [typed] =
        given.find(([, rules]) => (from ?? at) && isSame([rules.from, rules.at], [from, at])) ?? [];
      const isRenamed = typed && !feed.columns?.[name] && !setup.feed.columns?.[typed];
      return isRenamed ? renameField(setup, feed.catalog, name, typed) : setup;
    },
    renameCatalog(drafted, feed.catalog),
  );
}

/** A new draft keeps what a person has changed so far. Their work on the fields goes only if the columns are others now. */
export function workOn(
  draft: Draft,
  choice: Choice,
  earlier: Work | undefined,
  takenCatalogs: string[],
): Work {
  const drafted = setupOfDraft(draft, choice, takenCatalogs);
  if (!earlier) return { ...choice, draft, drafted, setup: drafted };
  const shapeOf = ({ catalog, flat }: Choice, { sample }: Draft): unknown => [
    catalog?.name,
    flat,
    sample.headers,
  ];
  const { setup: edited } = earlier;
  if (isSame(shapeOf(choice, draft), shapeOf(earlier, earlier.draft))) {
    const named = (setup: Setup): Setup => (choice.catalog ? setup : namedLike(setup, edited));
    return { ...choice, draft, drafted, setup: carryOver(named(earlier.drafted), edited, named(drafted)) };
  }
  const { supplier, mode, onInvalid, approval } = edited.feed;
  const name = carryOver(earlier.drafted.name, edited.name, drafted.name);
  return {
    ...choice,
    draft,
    drafted,
    setup: { ...drafted, name, feed: { ...drafted.feed, supplier, mode, onInvalid, approval } },
  };
}
