import { isDeepStrictEqual } from 'node:util';
import { chainFrom, hasRoom, jsonPart, type Shelf } from '@feedwright/blobs';
import type { BlobRef } from '@feedwright/contracts';
import { partsOfFile, type FilePart } from './file-parts';
import { FileRecords } from './file-records';
import type { FrozenSet, Heritage, Pack, ParsedFile } from './manifest';
import { packOf, totalOf } from './packs';

/** A file's packs are joined if they hold at most this share of its records. More are not worth storing twice. */
const JOINED_SHARE_MAX = 1 / 4;

const parsedIn = ({ segments }: FilePart): number => totalOf(segments.map(packOf));
const recordsIn = (part: FilePart): number =>
  part.segments.reduce((sum, { known }) => sum + (known?.records ?? 0), parsedIn(part));

/** For each part, all packs of a file's chain up to that file. */
export const packsUpTo = (file: FrozenSet): Pack[][] =>
  partsOfFile(file).map((part) =>
    part.inherited.concat(file.joined?.[part.place] ?? part.segments.map(packOf)),
  );

/** What the file after this one may build on. With nothing, that one is read in full and starts a new chain. */
export function heritageOf(ref: BlobRef, file: FrozenSet): Heritage | undefined {
  const { inherited, interpretation, numbering = '' } = file;
  // Records that this file no longer has were not held against its notation.
  if (inherited && !isDeepStrictEqual(inherited.interpretation, interpretation)) return undefined;
  const packs = packsUpTo(file);
  const chain = inherited ? { ...inherited.chain, files: inherited.chain.files + 1 } : chainFrom(ref);
  const records = partsOfFile(file).reduce((sum, part) => sum + recordsIn(part), 0);
  if (!hasRoom(chain, totalOf(packs.flat()), records)) return undefined;
  return { chain, packs, interpretation, numberings: [...(inherited?.numberings ?? []), numbering] };
}

/** Stores the records that a file adds to its chain as one pack for each part, in the same order. */
export async function joinPacks(shelf: Shelf, file: ParsedFile): Promise<Pack[] | undefined> {
  const parts = partsOfFile(file);
  const last = file.segments.at(-1);
  if (
    !last ||
    file.segments.length === 1 ||
    parts.some((part) => parsedIn(part) > recordsIn(part) * JOINED_SHARE_MAX)
  )
    return undefined;
  return Promise.all(
    parts.map(async (part) => {
      const segments = part.segments.map((segment) => ({ ...segment, known: undefined }));
      const own = await FileRecords.open(shelf.blobs, { ...part, inherited: [], segments });
      const { words, keys, count, evidence } = own.gather();
      const table = await shelf.putParts('table', [words, keys, jsonPart([])]);
      return {
        table,
        tableRecords: count,
        keyBytes: keys.length,
        rows: last.firstRow + last.rows,
        evidence: [...evidence],
      };
    }),
  );
}
