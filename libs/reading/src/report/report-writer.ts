import type { Shelf } from '@feedwright/blobs';
import type { BlobRef, Problem, ProblemGroup, Reading } from '@feedwright/contracts';
import type { Interpretation } from '@feedwright/values';
import { ProblemList } from './problem-list';

const FIRST_PROBLEMS = 100;
const PAGE_PROBLEMS = 10_000;

export interface Report {
  /** Null if the file was refused before its columns were known. */
  reading: Reading | null;
  total: number;
  /** The largest first. */
  groups: ProblemGroup[];
  first: Problem[];
  /** How many rows were ignored for each reason. */
  ignored: Record<string, number>;
  interpretation?: Interpretation;
}

export interface StoredReport extends Report {
  /** `causes` lets a search pass over a page without reading it. */
  pages: { problems: BlobRef; count: number; causes: Pick<Problem, 'code' | 'field'>[] }[];
  /** The parsed file, if it was read to its end. */
  parsed?: BlobRef;
}

/** Counts and groups all the problems that it is given, and keeps the first `retained` of them. */
export async function writeReport(
  shelf: Shelf,
  about: Pick<StoredReport, 'reading' | 'ignored' | 'parsed' | 'interpretation'>,
  batches: Iterable<Iterable<Problem>> | AsyncIterable<Iterable<Problem>>,
  retained: number,
): Promise<BlobRef> {
  const report: StoredReport = { ...about, total: 0, groups: [], first: [], pages: [] };
  const groups = new Map<string, Map<string | null, ProblemGroup>>();
  let page = new ProblemList();
  const onPage = new Set<ProblemGroup>();

  function groupOf(first: Problem): ProblemGroup {
    const byField = groups.get(first.code) ?? new Map<string | null, ProblemGroup>();
    let group = byField.get(first.field ?? first.column);
    if (!group) {
      report.groups.push((group = { count: 0, first }));
      groups.set(first.code, byField.set(first.field ?? first.column, group));
    }
    return group;
  }

  async function turnPage(): Promise<void> {
    const causes = [...onPage].map(({ first: { code, field } }) => ({ code, field }));
    report.pages.push({ problems: await page.save(shelf), count: page.count, causes });
    page = new ProblemList();
    onPage.clear();
  }

  for await (const batch of batches)
    for (const found of batch) {
      const group = groupOf(found);
      group.count++;
      if (report.total < FIRST_PROBLEMS) report.first.push(found);
      if (report.total++ >= retained) continue;
      page.add(found);
      onPage.add(group);
      if (page.count === PAGE_PROBLEMS) await turnPage();
    }
  if (page.count > 0) await turnPage();
  report.groups.sort((a, b) => b.count - a.count);
  return shelf.putJson('report', report);
}
