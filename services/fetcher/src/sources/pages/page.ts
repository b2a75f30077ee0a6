import type { HttpResponse } from '@feedwright/egress';
import { OWN_TEXT, type PageTree } from './page-tree';

/** A value outside every list, or a header. */
export interface Fact {
  /** As a definition writes it. */
  path: string;
  value: string;
}

const DEPTH_MAX = 8;
const NAME_CHARACTERS_MAX = 200;
/** An object with more members is a list of some kind. */
const MEMBERS_MAX = 1_000;
const IN_LAST_RECORD = /\[(?:-1|last\(\))\][./](.+)$/;
/** An XML element of such a name is a list even when it comes only once. */
const RECORD_NAME = /(^|[/:])(item|product|article|entry|offer|record|row)$/i;
const LIST_NAME = /(^|[/.:])(data|value|(item|product|article|offer|record|row|result)s?|entry|entries)$/i;

/** One spelling for `$.links["next"]` and `links.next`, or for `/a/link[@rel='next']` and `a/link[rel=next]`. */
const plain = (path: string): string =>
  path
    .replace(/\[(["'])(.*?)\1\]/g, '.$2')
    .replace(/\[\*?\]|[@"'\\]/g, '')
    .replaceAll('/', '.')
    .replace(/^\$?\.*|\.+$/g, '');

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;
const relationOf = (link: unknown): unknown => isObject(link) && (link.rel ?? link['@rel']);

/** A page, divided into its records and what it says about itself. */
export class Page {
  readonly facts: Fact[] = [];
  /** The outermost lists, by path. */
  readonly lists = new Map<string, unknown[]>();
  /** Undefined if no list is evident. */
  readonly recordPath: string | undefined;
  private readonly paths = new Set<string>();
  private readonly isXml: boolean;

  /** `setting` is the feed's `file.records`, and `known` the record path of the earlier pages. */
  constructor(
    readonly tree: PageTree,
    readonly response: Pick<HttpResponse, 'url' | 'headers'>,
    private readonly setting: string | undefined,
    private readonly known?: string,
  ) {
    this.isXml = tree.format === 'xml';
    this.take(tree.root, '', 0);
    this.recordPath = known ?? this.likelyRecordPath();
  }

  /** Undefined unless the page has the list, or shows that it is empty. */
  get records(): unknown[] | undefined {
    const { recordPath, setting } = this;
    if (recordPath === undefined) return this.isXml && setting && this.lists.size === 0 ? [] : undefined;
    // XML has no empty list, only an element without those children.
    const holder = this.isXml ? recordPath.replace(/\/[^/]*$/, '') : recordPath;
    return this.lists.get(recordPath) ?? (holder && this.paths.has(holder) ? [] : undefined);
  }

  /** The value at a path that a definition names. */
  valueAt(setting: string): string | undefined {
    const header = /^header:\s*([\w-]+)$/.exec(setting)?.[1];
    if (header) return this.response.headers.get(header) ?? undefined;
    const inner = IN_LAST_RECORD.exec(setting)?.[1]?.split(this.isXml ? '/' : '.');
    if (inner) {
      const value = inner.reduce(
        (node, name) => (isObject(node) ? node[name] : undefined),
        this.records?.at(-1),
      );
      return String(value ?? '');
    }
    return this.facts.find(({ path }) => this.names(setting, path))?.value;
  }

  /** In XML a setting may leave out the outer elements. */
  private names(setting: string | undefined, path: string): boolean {
    if (setting === undefined) return false;
    const [wanted, found] = [plain(setting), plain(path)];
    return found === wanted || (this.isXml && found.endsWith(`.${wanted}`));
  }

  private take(node: unknown, path: string, depth: number): void {
    this.paths.add(path);
    if (!isObject(node)) return void this.facts.push({ path, value: String(node ?? '') });
    const members: unknown[] = Array.isArray(node) ? node : [node];
    const isNamed = path === this.known || this.names(this.setting, path);
    const isRecord = isNamed || (this.isXml && depth > 1 && RECORD_NAME.test(path));
    if (!isRecord && /links?$/i.test(path) && members.some(relationOf)) {
      for (const link of members.filter(isObject)) {
        const relation = `[${this.isXml ? '@' : ''}rel=${String(relationOf(link)).slice(0, NAME_CHARACTERS_MAX)}]`;
        this.takeMembers(link, path + relation, depth);
      }
    } else if (Array.isArray(node)) this.lists.set(path, members);
    else if (this.isKeyedList(node, path, isNamed)) this.lists.set(path, Object.entries(node));
    else if (isRecord) this.lists.set(path, members);
    else this.takeMembers(node, path, depth);
  }

  /** JSON may hold its records in an object, each under its code. */
  private isKeyedList(node: Record<string, unknown>, path: string, isNamed: boolean): boolean {
    if (this.setting?.endsWith('*')) return this.names(this.setting.slice(0, -1), path);
    const keys = Object.keys(node);
    if (keys.length > MEMBERS_MAX) return true;
    if (this.isXml || keys.length < 2) return isNamed && keys.length === 0;
    const firstName = (value: unknown): unknown =>
      isObject(value) && !Array.isArray(value) && Object.keys(value)[0];
    const [model, ...others] = Object.values(node);
    const name = firstName(model);
    const areAlike = Boolean(name) && others.every((other) => firstName(other) === name);
    return areAlike && !keys.some((key) => /^(self|next|prev|previous|first|meta|data)$/i.test(key));
  }

  private takeMembers(node: Record<string, unknown>, path: string, depth: number): void {
    if (depth >= DEPTH_MAX) return;
    const prefix = path && path + (this.isXml ? '/' : '.');
    for (const name in node) {
      if (name.length <= NAME_CHARACTERS_MAX)
        this.take(node[name], name === OWN_TEXT ? path : prefix + name, depth + 1);
    }
  }

  /** The list that the feed names or that encloses it; else one with a usual name; else the largest. */
  private likelyRecordPath(): string | undefined {
    const { setting = '' } = this;
    const all = [...this.lists.keys()];
    const named = all.find(
      (path) => this.names(setting, path) || plain(setting).startsWith(`${plain(path)}.`),
    );
    if (named !== undefined) return named;
    const filled = all.filter((path) => this.lists.get(path)?.some(isObject));
    const usual = (paths: string[]): string[] => paths.filter((path) => LIST_NAME.test(path));
    const empty = all.filter((path) => this.lists.get(path)?.length === 0);
    const candidates = [usual(filled), filled, usual(empty), empty].find(({ length }) => length > 0) ?? [];
    if (candidates.length < 2) return candidates[0];
    const sizes = candidates.map((path) => JSON.stringify(this.lists.get(path)).length);
    return candidates[sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)))];
  }
}
