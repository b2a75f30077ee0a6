import { readJson, type BlobStore } from '@feedwright/blobs';
import type { BlobRef, Problem } from '@feedwright/contracts';
import { loadProblems } from './problem-list';
import type { Report, StoredReport } from './report-writer';

export async function readReport(blobs: BlobStore, ref: BlobRef): Promise<Report> {
  const { reading, total, groups, first, ignored, interpretation } = await readJson<StoredReport>(blobs, ref);
  return { reading, total, groups, first, ignored, interpretation };
}

export interface ProblemQuery {
  /** The `next` of the page before. */
  after?: number;
  limit: number;
  code?: string;
  field?: string;
}

export interface ProblemPage {
  problems: Problem[];
  /** Null on the last page. */
  next: number | null;
}

/** The retained problems: those of whole columns first, then the rest by row. */
export async function readProblems(
  blobs: BlobStore,
  ref: BlobRef,
  query: ProblemQuery,
): Promise<ProblemPage> {
  const { after = 0, limit } = query;
  const wanted = ({ code, field }: Pick<Problem, 'code' | 'field'>): boolean =>
    (query.code ?? code) === code && (query.field ?? field) === field;
  const problems: Problem[] = [];
  let position = 0;
  for (const page of (await readJson<StoredReport>(blobs, ref)).pages) {
    if (position + page.count <= after || !page.causes.some(wanted)) {
      position += page.count;
      continue;
    }
    for (const found of await loadProblems(blobs, page.problems)) {
      if (position >= after && wanted(found)) {
        if (problems.length === limit) return { problems, next: position };
        problems.push(found);
      }
      position++;
    }
  }
  return { problems, next: null };
}
