import type { SourceDefinition } from '@feedwright/contracts';
import { locationOf } from './location';
import { comingDayIn, compileNamePattern, hasWildcard } from './name-pattern';
import { shortDownload, StillBeingWritten, type Offer, type Source } from './source';
import { isFile, type Entry, type Store } from './stores/store';

/** Offers the files of a store that the source's path names. */
export function storeSource(store: Store, definition: SourceDefinition): Source {
  function offerOf(folder: string, entry: Entry, namedTime?: Date): Offer {
    return {
      ...entry,
      fileName: entry.name,
      namedTime,
      mayBeGrowing: store.showsUnfinishedFiles,
      read: () => readWhole(store, folder, entry),
    };
  }

  async function matching(folder: string, text: string): Promise<Offer[]> {
    const pattern = compileNamePattern(text, definition.timeZone);
    return (await store.list(folder, pattern.matches)).map((entry) =>
      offerOf(folder, entry, definition.asOf === 'modified' ? undefined : pattern.timeOf(entry.name)),
    );
  }

  return {
    async offers() {
      const { folder, name } = locationOf(definition.url);
      if (hasWildcard(name)) return matching(folder, name);
      const found = await store.stat(folder, name);
      if (found === 'folder') return matching(`${folder}${name}/`, '*');
      // A name that never changes cannot say when this version was made, only that it is not for today.
      return found ? [offerOf(folder, found, comingDayIn(name, definition))] : [];
    },
  };
}

async function* readWhole(store: Store, folder: string, entry: Entry): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of store.read(folder, entry)) {
    bytes += chunk.length;
    yield chunk;
  }
  const after = await store.stat(folder, entry.name);
  if (!isFile(after) || after.stamp !== entry.stamp) throw new StillBeingWritten(entry.name);
  if (bytes !== entry.bytes) throw shortDownload(entry.name, bytes, entry.bytes);
}
