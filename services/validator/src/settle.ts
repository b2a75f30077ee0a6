import { partsOfFile, type ParsedFile } from '@feedwright/accepted-set';
import { interpretParts, ofPart } from '@feedwright/reading';
import { readsAlike, type Verdict } from '@feedwright/values';

export interface Settlement {
  verdict: Verdict;
  /** The segments with a row that reads otherwise under the verdict. */
  misread: number[];
}

/** Decides from every row how the doubtful cells are to be read. */
export async function settle(file: ParsedFile): Promise<Settlement> {
  const parts = partsOfFile(file);
  const verdict = interpretParts(parts, (place) =>
    (parts[place]?.segments ?? []).flatMap(({ evidence, firstRow }) =>
      evidence.map((counted) => ({ ...counted, firstRow: firstRow + counted.firstRow })),
    ),
  );
  const misread = parts.flatMap(({ catalog, segments, interpretation }) => {
    const settled = ofPart(catalog, verdict.interpretation);
    return segments.flatMap(({ evidence }, index) =>
      evidence.every((seen) => readsAlike(seen.evidence, interpretation, settled)) ? [] : [index],
    );
  });
  return { verdict, misread: [...new Set(misread)] };
}
