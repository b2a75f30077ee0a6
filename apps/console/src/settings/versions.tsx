import type { DefinitionVersion } from '@feedwright/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSession } from '../session/session';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { nameOf } from '../words/imports';
import { SettingChanges } from './setting-changes';
import type { Saved } from './setup';

interface Version extends DefinitionVersion {
  /** Such as "Feed acme". */
  of: string;
  /** The version of it that the editor has. */
  loaded: number;
}

async function allOf<Item>(pages: AsyncIterable<{ items: Item[] }>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const { items } of pages) all.push(...items);
  return all;
}

/** Of the feed and of its catalogs, newest first. */
export function useVersions({ feed, catalogs }: Required<Saved>): UseQueryResult<Version[]> {
  const { api } = useSession();
  const lists = [
    {
      of: `Feed ${feed.name}`,
      loaded: feed.version,
      pages: () => api.pages('GET /v1/feeds/{feed}/versions', { feed: feed.name }),
    },
    ...catalogs.map(({ name, version }) => ({
      of: `Catalog ${name}`,
      loaded: version,
      pages: () => api.pages('GET /v1/catalogs/{catalog}/versions', { catalog: name }),
    })),
  ];
  return useQuery({
    queryKey: ['versions', lists],
    async queryFn() {
      const versions = await Promise.all(
        lists.map(async ({ pages, ...owner }) =>
          (await allOf(pages())).map((version) => ({ ...version, ...owner })),
        ),
      );
      return versions.flat().sort((a, b) => b.at.localeCompare(a.at));
    },
  });
}

export function Versions({ saved }: { saved: Required<Saved> }): ReactNode {
  return (
    <Loaded query={useVersions(saved)} what="the versions">
      {(versions) => (
        <div className="card padded">
          <VersionList versions={versions} />
        </div>
      )}
    </Loaded>
  );
}

export function VersionList({ versions }: { versions: Version[] }): ReactNode {
  return (
    <ol className="stack" aria-label="Versions">
      {versions.map(({ of, version, action, renamedFrom, by, at, differences }) => (
        <li key={`${of} ${version}`}>
          <strong>
            {of}, version {version}
          </strong>{' '}
          <span className="muted">
            {action === 'updated' ? 'changed' : action} {renamedFrom && `from ${renamedFrom} `}by {nameOf(by)}{' '}
            <Time at={at} />
          </span>
          <SettingChanges changes={differences} />
        </li>
      ))}
    </ol>
  );
}
