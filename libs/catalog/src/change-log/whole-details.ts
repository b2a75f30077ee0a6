import { problemOfPart, type PlanDetails } from '@feedwright/contracts';
import type { Plan } from './changesets';

type Part = Pick<Plan, 'catalog' | 'details'>;

/** The figures of the import's own part, with the holds, checks and problems of all. */
export function detailsOfWhole([own, ...others]: readonly [Part, ...Part[]]): PlanDetails {
  if (others.length === 0) return own.details;
  const all = [own, ...others];
  return {
    ...own.details,
    holds: all.flatMap(({ catalog, details }) =>
      details.holds.map((hold) => ({ ...hold, catalog, message: `In ${catalog}: ${hold.message}` })),
    ),
    checks: [...new Set(all.flatMap(({ details }) => details.checks))],
    problemGroups: [
      ...own.details.problemGroups,
      ...others.flatMap(({ catalog, details }) =>
        details.problemGroups.map(({ count, first }) => ({ count, first: problemOfPart(catalog, first) })),
      ),
    ],
    parts: Object.fromEntries(
      others.map(
        ({ catalog, details: { groups, fields, moves, replacedEdits, dismissed, newLookupRows } }) => [
          catalog,
          { groups, fields, moves, replacedEdits, dismissed, newLookupRows },
        ],
      ),
    ),
  };
}
