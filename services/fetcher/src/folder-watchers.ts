import type { FSWatcher } from 'node:fs';
import { isWatched } from './schedule';
import { lockNameOf, type SourcedFeed } from './sourced-feeds';
import { watchFolder } from './sources/watch-folder';

export interface FolderWatchers {
  /** Watches the folders of exactly these feeds. */
  follow(feeds: readonly SourcedFeed[]): void;
}

/** Only a way to notice files sooner: a folder that cannot be watched is still polled, which reports why. */
export function watchFolders(onChange: (lockName: string) => void): FolderWatchers {
  const watchers = new Map<string, FSWatcher>();

  function stop(key: string): void {
    watchers.get(key)?.close();
    watchers.delete(key);
  }

  return {
    follow(feeds) {
      const watched = feeds.filter(({ source, byOperator }) => byOperator && isWatched(source));
      const wanted = new Map(watched.map((feed) => [`${lockNameOf(feed)} ${feed.source.url}`, feed]));
      for (const key of watchers.keys()) if (!wanted.has(key)) stop(key);
      for (const [key, feed] of wanted) {
        if (watchers.has(key)) continue;
        try {
          const watcher = watchFolder(feed.source.url, () => onChange(lockNameOf(feed)));
          watchers.set(
            key,
            watcher.on('error', () => stop(key)),
          );
        } catch {
          continue;
        }
      }
    },
  };
}
