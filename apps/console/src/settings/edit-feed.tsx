import type { FeedView } from '@feedwright/client';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIVE, useAnswer } from '../api/queries';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { Empty, Loaded } from '../ui/states';
import { carryOver } from './carry-over';
import { Editing } from './editor';
import { catalogsOf, isSame, setupOf, type Saved, type Setup } from './setup';
import { useStoredFile, type StoredFile } from './use-stored-file';
import { useUnsaved } from './use-unsaved';
import { VersionList, useVersions } from './versions';

interface Work {
  saved: Required<Saved>;
  setup: Setup;
}

/** What the editor of a saved feed has beyond the wizard's. */
export interface FeedEdit {
  /** As it is saved now. */
  feed: FeedView;
  stored: StoredFile;
  isChanged: boolean;
  /** Shown in place of saving, if someone else has saved meanwhile. */
  overtaken: ReactNode;
  discard: () => void;
}

interface Props {
  name: string;
  /** Whose file to try the settings on. Default: the last. */
  importId?: string;
  /** Unsaved changes are still there when a person comes back, or reloads. */
  keeps?: boolean;
  children: (edit: FeedEdit) => ReactNode;
}

export function EditFeed(props: Props): ReactNode {
  const feeds = useAnswer('GET /v1/feeds', {}, LIVE);
  const catalogs = useAnswer('GET /v1/catalogs', {}, LIVE);
  const feed = feeds.data?.items.find(({ name }) => name === props.name);
  // Lists from an earlier page may be from before the last save, which would then look like a colleague's.
  const awaited = [feeds, catalogs].find(({ data, isFetchedAfterMount }) => !data || !isFetchedAfterMount);
  return (
    <Loaded query={awaited ? { ...awaited, data: undefined } : feeds} what="the settings">
      {() =>
        feed ? (
          <LoadedFeed
            {...props}
            now={{
              feed,
              catalogs:
                catalogs.data?.items.filter(({ name }) => catalogsOf(feed.definition).includes(name)) ?? [],
            }}
          />
        ) : (
          <Empty icon={SearchX} title={`There is no feed ${props.name}`}>
            It may have been renamed or removed.
          </Empty>
        )
      }
    </Loaded>
  );
}

const versionsOf = ({ feed, catalogs }: Required<Saved>): number[] =>
  [feed, ...catalogs].map(({ version }) => version);

function LoadedFeed({ name, importId, keeps, now, children }: Props & { now: Required<Saved> }): ReactNode {
  const [work, setWork] = useUnsaved<Work>(keeps ? `feed ${name}` : undefined);
  // Until something is changed, the editor follows what others save.
  const fresh = { saved: now, setup: setupOf(now) };
  const { saved, setup } = work ?? fresh;
  const edit = (change: (present: Work) => Work): void =>
    setWork((present) => {
      const next = change(present ?? fresh);
      return isSame(next.setup, setupOf(next.saved)) ? undefined : next;
    });
  const stored = useStoredFile(now.feed, setup.feed, importId);
  const overtaken = !isSame(versionsOf(saved), versionsOf(now)) && (
    <Overtaken
      saved={saved}
      onCombine={() => edit(() => ({ saved: now, setup: carryOver(setupOf(saved), setup, fresh.setup) }))}
    />
  );
  return (
    <Editing
      setup={setup}
      saved={saved}
      file={stored.file}
      draft={stored.draft}
      onChange={(change) => edit((present) => ({ ...present, setup: change(present.setup) }))}
    >
      {children({
        feed: now.feed,
        stored,
        isChanged: work !== undefined,
        overtaken,
        discard: () => setWork(() => undefined),
      })}
    </Editing>
  );
}

function Overtaken({ saved, onCombine }: { saved: Required<Saved>; onCombine: () => void }): ReactNode {
  const versions = useVersions(saved).data?.filter(({ version, loaded }) => version > loaded);
  return (
    <Notice
      tone="warn"
      title="These settings were changed while you were editing"
      announce
      actions={<Button onPress={onCombine}>Put my changes on top</Button>}
    >
      <VersionList versions={versions ?? []} />
    </Notice>
  );
}
