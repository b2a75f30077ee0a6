import type { Client, Rehearsal } from '@feedwright/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/queries';
import { useSession } from '../session/session';
import { settingsAddress } from '../shell/addresses';
import { Button, LinkButton } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Notice } from '../ui/notice';
import { useEditor } from './editor';
import { isSame } from './setup';

/** The other supplier that has at least half of these keys. */
async function findTwin(api: Client, catalog: string, keys: string[][]): Promise<string | null> {
  const owners = await Promise.all(
    keys.map(async (key) => {
      const search = key.join(' ').slice(0, 200);
      const { items } = await api.call('GET /v1/catalogs/{catalog}/items', { catalog, search });
      return items.filter((item) => isSame(item.key, key)).map(({ supplier }) => supplier);
    }),
  );
  const suppliers = [...Map.groupBy(owners.flat(), (supplier) => supplier)];
  return suppliers.find(([, { length }]) => length * 2 >= keys.length)?.[0] ?? null;
}

/** When all of a file's items are new to its supplier, the catalog may still have them under another. */
export function useTwin(rehearsal: Rehearsal | undefined): UseQueryResult<string | null> {
  const { api } = useSession();
  const { feed, catalogs } = useEditor().setup;
  const { added = 0, changed = 0, unchanged = 0 } = rehearsal?.counts ?? {};
  const isAllNew = added > 0 && changed + unchanged === 0;
  const keys = (isAllNew ? (rehearsal?.records ?? []) : [])
    .filter(({ catalog }) => catalog === feed.catalog)
    .map(({ values }) => catalogs[feed.catalog]?.key.map((field) => values[field] ?? '') ?? []);
  return useQuery({
    queryKey: ['twin', feed.catalog, keys],
    queryFn: () => findTwin(api, feed.catalog, keys),
  });
}

export function TwinWarning({ supplier }: { supplier: string }): ReactNode {
  const { setup, saved, root } = useEditor();
  const { catalog } = setup.feed;
  const feeds = useAnswer('GET /v1/feeds', { recent: 0 }).data?.items;
  const theirs = feeds?.find((feed) => feed.catalog === catalog && feed.supplier === supplier);
  return (
    <Notice tone="warn" title={`This would put the items into ${catalog} twice`}>
      <div className="stack tight">
        <p>
          The supplier “{supplier}” already has items with this file’s codes. Under another supplier, each
          becomes a second item.
        </p>
        <div className="row">
          {theirs && !saved.feed && (
            <LinkButton href={settingsAddress(theirs.name)}>Change the feed {theirs.name} instead</LinkButton>
          )}
          <Button onPress={() => root.at('feed').at('supplier').set(supplier)}>
            Use the supplier “{supplier}”
          </Button>
        </div>
        <Checkbox isRequired>This really is another supplier, with the same codes</Checkbox>
      </div>
    </Notice>
  );
}
