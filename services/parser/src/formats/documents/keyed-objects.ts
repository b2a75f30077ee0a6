import { createNode, type OutlineNode } from './outline';
import { ANY_KEY } from './tree';

const MEMBERS_JUDGED_MAX = 50;

const holdsList = ({ children }: OutlineNode): boolean =>
  [...children.values()].some((child) => (child.repeats && child.children.size > 0) || holdsList(child));

/**
 * The members of a JSON object as one list, if the object is keyed by code: `{"A1": {…}, "B2": {…}}`.
 * A feed that reads the key, `isExpected`, needs less proof, so that a file with one item is read too.
 */
export function asKeyedList(object: OutlineNode, isExpected: boolean): OutlineNode | undefined {
  const members = [...object.children.values()].slice(0, MEMBERS_JUDGED_MAX);
  if (object.repeats || members.length < (isExpected ? 1 : 2) || members.some(({ repeats }) => repeats))
    return undefined;
  const areCodes = members.every(({ name }) => /\d/.test(name));
  const objects = members.filter(({ children }) => children.size > 0);
  if (objects.length === 0 ? !areCodes && !isExpected : members.some(({ hasText }) => hasText))
    return undefined;

  const list = { ...createNode(ANY_KEY, `${object.path}.${ANY_KEY}`), repeats: true };
  for (const { children } of objects) for (const [name, field] of children) list.children.set(name, field);
  const isShared = (name: string): boolean =>
    objects.filter(({ children }) => children.has(name)).length > objects.length / 2;
  const shared = [...list.children.keys()].filter(isShared).length;
  if (objects.length === 0 || (isExpected && !objects.some(holdsList))) return list;
  const areAlike = areCodes ? shared > 0 : shared > list.children.size / 2;
  return areAlike && (areCodes || members.length > 2 || !objects.some(holdsList)) ? list : undefined;
}
