import type { OpenOptions } from '../sheet';
import type { Outline, OutlineNode } from './outline';
import { JSON_ROOT } from './tree';
import type { Separator } from './tree';

/** A place where the records may be. */
export type Candidate = Pick<OutlineNode, 'path' | 'repeats'>;

/** RSS, Atom and Yandex YML, each known by a path that comes early in the document. */
const STANDARD_PATHS = new Map([
  ['rss/channel', 'rss/channel/item'],
  ['feed/entry', 'feed/entry'],
  ['yml_catalog/shop', 'yml_catalog/shop/offers/offer'],
]);

/** The places that are equally likely to hold the records. Exactly one means that it is evident. */
export function likelyRecordPaths(outline: Outline, wantsHeader: OpenOptions['wantsHeader']): Candidate[] {
  const nodes = outermostNodes(outline.document);
  for (const { path } of nodes) {
    const standard = STANDARD_PATHS.get(path);
    if (standard) return [{ path: standard, repeats: true }];
  }
  if (wantsHeader) {
    const scores = nodes.map((node) => fieldPaths(node, outline.separator).filter(wantsHeader).length);
    const best = Math.max(0, ...scores);
    if (best > 0) return nodes.filter((_, index) => scores[index] === best);
  }
  const lists = nodes.filter(({ repeats, hasText, children }) => repeats && !hasText && children.size > 0);
  return lists.length > 0 ? lists : [onlyRecord(outline.document)];
}

/** Whether a path from the root is the one that `file.records` names. */
export function recordPathTest(setting: string, separator: Separator): (path: string) => boolean {
  if (separator === '.') {
    const steps = setting.replace(/\[\*?\]/g, '').replace(/^\$?[./]?/, '');
    const paths = [steps, steps.replaceAll('/', '.')].map((path) =>
      path ? `${JSON_ROOT}.${path}` : JSON_ROOT,
    );
    return (path) => paths.includes(path);
  }
  const steps = setting.replace(/^\/+|\/+$/g, '');
  const fromRoot = /^\/[^/]/.test(setting);
  return (path) => path === steps || (!fromRoot && path.endsWith(`/${steps}`));
}

/** A path as a person writes it in `file.records`. */
export const asSetting = (path: string): string => path.replace(/^\$\./, '');

/** What is inside a list belongs to that list's records, so the search stops there. */
function outermostNodes(parent: OutlineNode): OutlineNode[] {
  return [...parent.children.values()].flatMap((node) => [
    node,
    ...(node.repeats ? [] : outermostNodes(node)),
  ]);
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
