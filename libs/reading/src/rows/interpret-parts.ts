import type { Problem } from '@feedwright/contracts';
import { interpret, type EvidenceCount, type Verdict } from '@feedwright/values';
import { nameInFile, type PartRules } from './parts';

/** Decides from each part's evidence how its doubtful cells are to be read. */
export function interpretParts(
  parts: readonly PartRules[],
  evidenceOf: (place: number) => EvidenceCount[],
): Verdict {
  const whole: Verdict = { interpretation: {}, problems: [], notes: [] };
  for (const [place, part] of parts.entries()) {
    const { interpretation, problems, notes } = interpret(
      part.spec,
      part.layout.fields,
      evidenceOf(place),
      part.layout.sheets,
    );
    for (const [field, reading] of Object.entries(interpretation))
      whole.interpretation[nameInFile(part, field)] = reading;
    whole.problems.push(...problems.map((found) => problemInFile(part, found)));
    // A note starts with its field.
    whole.notes.push(...notes.map((note) => nameInFile(part, note)));
  }
  return whole;
}

/** Makes a problem say which catalog it belongs to. */
export function problemInFile(part: Pick<PartRules, 'catalog'>, found: Problem): Problem {
  if (part.catalog === undefined) return found;
  return found.field === null
    ? { ...found, message: `In ${part.catalog}: ${found.message}` }
    : { ...found, field: nameInFile(part, found.field) };
}
