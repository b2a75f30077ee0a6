import type { ParsedFile } from '@feedwright/accepted-set';
import { interpret, readsAlike, type Verdict } from '@feedwright/values';

export interface Settlement {
  verdict: Verdict;
  /** The segments with a row that reads otherwise under the verdict. */
  misread: number[];
}

/** Decides from every row how the doubtful cells are to be read. */
export async function settle({ spec, layout, interpretation, segments }: ParsedFile): Promise<Settlement> {
  const evidence = segments.flatMap(({ evidence, firstRow }) =>
    evidence.map((counted) => ({ ...counted, firstRow: firstRow + counted.firstRow })),
  );
  const verdict = interpret(spec, layout.fields, evidence);
  const misread = segments.flatMap((segment, index) =>
    segment.evidence.every((seen) => readsAlike(seen.evidence, interpretation, verdict.interpretation))
      ? []
      : [index],
  );
  return { verdict, misread };
}
