import type { z } from 'zod';
import type { Path } from './document';
import { didYouMean, type Mistake } from './mistakes';
import { isMapping, Shape } from './shape';

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Record<string, string> = {
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list such as [a, b]',
  object: 'keys and values such as { a: b }',
};

/** Zod's issues in the words of someone who writes YAML. */
export function explainIssues(issues: readonly Issue[], contents: unknown, base: Path = []): Mistake[] {
  return issues.flatMap((issue): Mistake[] => {
    const path = [...base, ...issue.path.map((part) => (typeof part === 'number' ? part : String(part)))];
    const { value, shape } = lookUp(contents, path);
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.map((key) => ({ path: [...path, key], message: unknownKey(key, shape, value) }));
      case 'invalid_key':
        return issue.issues.map(({ message }) => ({ path, message: `${message}.` }));
      case 'invalid_union': {
        const meant = issue.errors.find((branch) => !isOtherForm(branch));
        return meant ? explainIssues(meant, contents, path) : [{ path, message: wrongValue(value, shape) }];
      }
      case 'invalid_type':
      case 'invalid_value':
        return [{ path, message: wrongValue(value, shape) }];
      case 'too_small':
      case 'too_big':
        return [{ path, message: wrongSize(issue) }];
      default:
        return [{ path, message: issue.message.replace(/\.?$/, '.') }];
    }
  });
}

function lookUp(contents: unknown, path: Path): { value: unknown; shape: Shape } {
  let value = contents;
  let shape = Shape.ofDefinition();
  for (const part of path) {
    shape = shape.narrowedTo(value).at(part);
    value = Array.isArray(value) ? value[Number(part)] : isMapping(value) ? value[part] : undefined;
  }
  return { value, shape };
}

/** The value is not even of this branch's kind, so the branch's complaints would mislead. */
function isOtherForm(branch: readonly Issue[]): boolean {
  return branch.some(
    (issue) =>
      issue.path.length === 0 &&
      (issue.code === 'invalid_union'
        ? issue.errors.every(isOtherForm)
        : issue.code === 'invalid_type' || issue.code === 'invalid_value'),
  );
}

function unknownKey(key: string, shape: Shape, parent: unknown): string {
  if (shape.keys.includes(key) && isMapping(parent))
    return `"${key}" does not apply to the type ${parent['type']}.`;
  return `Unknown key "${key}".${didYouMean(key, shape.narrowedTo(parent).keys)}`;
}

function wrongValue(value: unknown, shape: Shape): string {
  const { words, types, takesAnyText } = shape;
  if (words.length > 0) {
    const choices = types.includes('boolean') ? [...words, 'true', 'false'] : words;
    if (typeof value === 'string') return `"${value}" is not allowed.${didYouMean(value, choices)}`;
    return `${value === undefined ? 'This key is required. ' : ''}Write one of ${choices.join(', ')}.`;
  }
  if (value === undefined) return 'This key is required.';
  const kinds = takesAnyText ? types.filter((type) => type === 'array' || type === 'object') : types;
  const expected = [...(takesAnyText ? ['text'] : []), ...kinds.flatMap((type) => TYPE_WORDS[type] ?? [])];
  return `Expected ${expected.join(', or ')}, but found ${describe(value)}.`;
}

function describe(value: unknown): string {
  if (value === null) return 'nothing';
  if (Array.isArray(value)) return 'a list';
  return isMapping(value) ? 'keys and values' : `"${String(value)}"`;
}

function wrongSize(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const [word, limit] = issue.code === 'too_small' ? ['least', issue.minimum] : ['most', issue.maximum];
  if (issue.origin !== 'array' && issue.origin !== 'string') return `Must be at ${word} ${limit}.`;
  if (word === 'least' && limit === 1) return 'Must not be empty.';
  return `Must have at ${word} ${limit} ${issue.origin === 'array' ? 'item' : 'character'}${limit === 1 ? '' : 's'}.`;
}
