import { createReadStream } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import type { BlobRef } from '@feedwright/contracts';
import { makeScratchFolder } from '@feedwright/runtime';
import {
  BlobUnreadable,
  unlessUnreadable,
  type BlobStore,
  type LocalText,
  type PlainStore,
} from '../blob-store';
import { chainFrom, hasRoom, isRecent, joinChain, type Chain } from '../chain';
import { Tally } from '../checksum';
import { verifyFile } from '../verified-file';
import { factsOf, loadStoredLines, type StoredLines, type TextFacts } from './line-list';
import { NewLines } from './new-lines';
import { asWholeFile } from './text-file';

/** A shorter text is stored whole and without a list, so the next one is too. */
const LISTED_BYTES_MIN = 2 ** 16;

/** Adds differences to a store that knows only whole blobs. */
export function withTexts(plain: PlainStore): BlobStore {
  const withText: BlobStore['withText'] = (ref, use) => lendText(plain, ref, use);

  const withFile: BlobStore['withFile'] = async (ref, use) => {
    if (!ref.difference) return plain.withFile(ref, use);
    const folder = await makeScratchFolder();
    try {
      const path = await withText(ref, (text) => asWholeFile(text, folder));
      await verifyFile(path, ref);
      return await use(path);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };

  /** Its blobs stay where they are, and are kept with their chain. An old chain must end, however often it is copied from. */
  async function copyDifference(ref: BlobRef, key: string): Promise<BlobRef> {
    const { chain } = await readFacts(plain, ref);
    if (!isRecent(chain)) return withFile(ref, (path) => putText(plain, key, createReadStream(path)));
    await joinChain(plain, key, chain);
    return withText(ref, async () => ref);
  }

  return {
    ...plain,
    withText,
    withFile,
    putText: (key, content, like) => putText(plain, key, content, like),
    read: (ref) => (ref.difference ? withFile(ref, (path) => readFile(path)) : plain.read(ref)),

    async copy(ref, key) {
      if (ref.difference) return copyDifference(ref, key);
      const { lines, ...whole } = ref;
      return {
        ...(await plain.copy(whole, key)),
        lines: lines && (await unlessUnreadable(plain.copy(lines, listKey(key)))),
      };
    },
  };
}

const listKey = (key: string): string => `${key}.lines`;

async function readFacts(plain: PlainStore, { key, lines }: BlobRef): Promise<TextFacts> {
  if (!lines) throw new BlobUnreadable(listKey(key), 'missing');
  return factsOf(await plain.read(lines));
}

/** The blobs of a difference, each with its list: the earlier texts', and then its own. */
const blobsOf = ({ key, lines }: BlobRef, { earlier, added }: TextFacts): BlobRef[] => [
  ...earlier,
  { key, ...added, lines },
];

async function lendText<T>(
  plain: PlainStore,
  ref: BlobRef,
  use: (text: LocalText) => Promise<T>,
): Promise<T> {
  const { difference, lines } = ref;
  if (!difference) {
    // The list of a whole text only saves time.
    const isListed = lines && (await unlessUnreadable(plain.withFile(lines, async () => true)));
    if (!isListed) return plain.withFile(ref, (path) => use({ path }));
  }
  const blobs = difference ? blobsOf(ref, await readFacts(plain, ref)) : [ref];
  const lendFrom = (earlier: LocalText[], [blob = ref, ...rest]: BlobRef[]): Promise<T> =>
    plain.withFile(blob, (path) =>
      plain.withFile(blob.lines ?? blob, (linesPath) =>
        rest.length > 0
          ? lendFrom([...earlier, { path, linesPath }], rest)
          : use({ path, linesPath, ...(difference && { earlier }) }),
      ),
    );
  return lendFrom([], blobs);
}

/** What a text can be a difference to. */
interface Base {
  chain: Chain;
  blobs: BlobRef[];
  lines: StoredLines;
}

async function putText(
  plain: PlainStore,
  key: string,
  content: AsyncIterable<Uint8Array>,
  like?: BlobRef,
): Promise<BlobRef> {
  const base = like?.lines && (await unlessUnreadable(openBase(plain, key, like)));
  const tally = new Tally();
  const pass = new NewLines(base?.lines);
  // Without a base, all bytes are stored, and the store's own checksum is that of the text.
  const added = await plain.put(key, pass.of(base ? tally.through(content) : content));
  const whole = base ? tally.ref(key) : added;
  const used = added.bytes < whole.bytes ? base : undefined;
  if (!used && whole.bytes < LISTED_BYTES_MIN) return whole;
  const facts: TextFacts = {
    chain: used ? { ...used.chain, files: used.blobs.length + 1 } : chainFrom(added),
    earlier: used?.blobs ?? [],
    added: { bytes: added.bytes, checksum: added.checksum },
  };
  const lines = await plain.put(listKey(key), pass.list.content(facts));
  return { ...whole, lines, ...(used && { difference: true }) };
}

/** The new text's known bytes will be dropped, so every blob that has them is verified first. */
async function openBase(plain: PlainStore, key: string, like: BlobRef): Promise<Base | undefined> {
  const facts = await readFacts(plain, like);
  // A whole text may be a copy, which starts a chain of its own.
  const chain = like.difference ? facts.chain : { ...facts.chain, root: chainFrom(like).root };
  const blobs = blobsOf(like, facts).filter(({ bytes }) => bytes > 0);
  const stored = blobs.reduce((sum, { bytes }) => sum + bytes, 0);
  if (!hasRoom(chain, stored, like.bytes)) return undefined;
  await joinChain(plain, key, chain);
  return { chain, blobs, lines: await lendText(plain, like, async (text) => loadStoredLines(text)) };
}
