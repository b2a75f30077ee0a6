import { OWN_KEY, OWN_TEXT, type Separator } from '@feedwright/contracts';
import { fold } from './element';
import { asKeyedList } from './keyed-objects';
import type { Outline, OutlineNode } from './outline';
import type { Selector } from './select';
import { ANY_KEY, JSON_ROOT } from './tree';

/** A place where the records may be. */
export type Candidate = Pick<OutlineNode, 'path' | 'repeats'>;

/**
 * RSS, Atom, Yandex YML, BMEcat and ONIX. Each has the path that holds its records, and their names
 * in its versions. The first name stands for a document that has no record.
 */
const VOCABULARIES: [parent: RegExp, records: string[]][] = [
  [/^rss\/channel$/, ['item']],
  [/^feed$/, ['entry']],
  [/^yml_catalog\/shop$/, ['offers/offer']],
  [/^BMECAT\/T_(NEW_CATALOG|UPDATE_PRODUCTS|UPDATE_PRICES)$/, ['ARTICLE', 'PRODUCT']],
  [/^ONIXMessage$/, ['Product']],
  [/^ONIXmessage$/, ['product']],
];

const withoutPrefixes = (path: string): string => path.replace(/[^/:]+:/g, '');

function standardRecords(nodes: OutlineNode[]): Candidate | undefined {
  for (const [pattern, names] of VOCABULARIES) {
    const parent = nodes.find(({ path }) => pattern.test(withoutPrefixes(path)));
    if (!parent) continue;
    const paths = names.map((name) => `${withoutPrefixes(parent.path)}/${name}`);
    const found = nodes.find(({ path }) => paths.includes(withoutPrefixes(path)));
    // Many documents that are not Atom have a root called feed.
    if (found ?? parent.path !== 'feed')
      return { path: found?.path ?? `${parent.path}/${names[0]}`, repeats: true };
  }
  return undefined;
}

/** The places that are equally likely to hold the records. Exactly one means that it is evident. */
export function likelyRecordPaths({ document, separator }: Outline, selectors: Selector[]): Candidate[] {
  const wanted = new Set(selectors.map(({ steps }) => fold(steps.map(({ name }) => name).join(separator))));
  const score = (node: OutlineNode): number =>
    [
      ...(node.name === ANY_KEY ? [OWN_KEY, ...(node.children.size === 0 ? [OWN_TEXT] : [])] : []),
      ...fieldPaths(node, separator),
    ].filter((path) => wanted.has(fold(path))).length;
  const bestOf = (nodes: OutlineNode[]): number => Math.max(0, ...nodes.map(score));

  const plain = outermostNodes(document, () => undefined);
  const standard = standardRecords(plain);
  // A feed may read another of a standard's lists, such as the groups of a BMEcat catalog.
  const standardScore = bestOf(plain.filter(({ path }) => path === standard?.path));
  if (standard && standardScore >= bestOf(plain.filter(({ repeats }) => repeats))) return [standard];

  const keyed =
    separator === '.' ? outermostNodes(document, (node) => asKeyedList(node, wanted.has(OWN_KEY))) : plain;
  const nodes = bestOf(plain) > bestOf(keyed) ? plain : keyed;
  const best = bestOf(nodes);
  if (best > 0) return nodes.filter((node) => score(node) === best);
  const lists = nodes.filter(
    ({ name, repeats, hasText, children }) => name === ANY_KEY || (repeats && !hasText && children.size > 0),
  );
  return lists.length > 0 ? lists : [onlyRecord(document)];
}

export type RecordTest = (path: string, name: string) => boolean;

export const isKeyed = (path: string): boolean => path === ANY_KEY || path.endsWith(`.${ANY_KEY}`);

/** Tests for exactly this path from the root. */
export function exactPathTest(wanted: string): RecordTest {
  const parent = wanted.slice(0, -ANY_KEY.length);
  return isKeyed(wanted) ? (path, name) => path === parent + name : (path) => path === wanted;
}

/** Whether a path from the root is the one that `file.records` names. */
export function recordPathTest(setting: string, separator: Separator): RecordTest {
  if (separator === '.') {
    const steps = setting.replace(/\[\*?\]/g, '').replace(/^\$?[./]?/, '');
    const tests = [steps, steps.replaceAll('/', '.')].map((path) =>
      exactPathTest(path ? `${JSON_ROOT}.${path}` : JSON_ROOT),
    );
    return (path, name) => tests.some((test) => test(path, name));
  }
  const steps = setting.replace(/^\/+|\/+$/g, '');
  const fromRoot = /^\/[^/]/.test(setting);
  return (path) => path === steps || (!fromRoot && path.endsWith(`/${steps}`));
}

/** A path as a person writes it in `file.records`. */
export const asSetting = (path: string): string => path.replace(/^\$\./, '');

/** What is inside a list belongs to that list's records, so the search stops there. */
function outermostNodes(
  parent: OutlineNode,
  asList: (node: OutlineNode) => OutlineNode | undefined,
): OutlineNode[] {
  return [...parent.children.values()].flatMap((node) => {
    const list = asList(node);
    // An object with one member may be a list of one, or only wrap the list.
    const isList = node.repeats || (list && node.children.size > 1);
    return [node, ...(list ? [list] : []), ...(isList ? [] : outermostNodes(node, asList))];
  });
}

function fieldPaths(record: OutlineNode, separator: Separator): string[] {
  return [...record.children.values()].flatMap((node) => [
    ...(node.hasText || node.children.size === 0 ? [node.name] : []),
    ...fieldPaths(node, separator).map((path) => node.name + separator + path),
  ]);
}

/** In a document with no list, the record is what its wrappers enclose. */
function onlyRecord(node: OutlineNode): OutlineNode {
  const [only, ...others] = [...node.children.values()].filter(({ name }) => !name.startsWith('@'));
  const isWrapper = only && others.length === 0 && (only.children.size > 0 || node.path === '');
  return isWrapper ? onlyRecord(only) : node;
}
