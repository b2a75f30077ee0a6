import { placeInWords, type Problem, type ProblemGroup } from '@feedwright/contracts';
import { counted, figure } from '@feedwright/words';
import { toned, type Line } from '../terminal/text';

const GROUPS_SHOWN_MAX = 10;

function placeOf({ row, sheet, line, column, field }: Problem): string {
  const onLine = line !== null && line !== row ? `line ${line}` : '';
  const position = row === null ? onLine : `${placeInWords({ row, sheet })}${onLine && ` (${onLine})`}`;
  const cell = column === null ? field && `field ${field}` : `column "${column}"`;
  return [position, cell].filter(Boolean).join(', ');
}

function describe(problem: Problem): string {
  const place = placeOf(problem);
  return `${place && `${place}: `}${problem.message} [${problem.code}]`;
}

const hintOf = ({ hint }: Problem): Line[] => (hint ? [toned('faint', `    ${hint}`)] : []);

export const renderProblems = (problems: Problem[]): Line[] =>
  problems.flatMap((problem) => [`  ${describe(problem)}`, ...hintOf(problem)]);

/** One systematic mistake reads as one line. */
export function renderProblemGroups(groups: ProblemGroup[]): Line[] {
  if (groups.length === 0) return [];
  const total = groups.reduce((sum, { count }) => sum + count, 0);
  const shown = groups.toSorted((a, b) => b.count - a.count).slice(0, GROUPS_SHOWN_MAX);
  const hidden = groups.length - shown.length;
  return [
    toned('bad', counted(total, 'problem')),
    ...shown.flatMap(({ count, first }) => [
      `  ${count > 1 ? `${figure(count)} alike, the first at ` : ''}${describe(first)}`,
      ...hintOf(first),
    ]),
    ...(hidden > 0 ? [`  and ${counted(hidden, 'more cause')}`] : []),
  ];
}
