import type { ListedParents } from '@feedwright/accepted-set';
import type { BlobStore } from '@feedwright/blobs';
import type { Change, NewItems, NewKeys, Scope } from '@feedwright/catalog';
import {
  problem,
  type Problem,
  type ProblemCode,
  type RecordCounts,
  type SheetSpan,
} from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { RaisedHold } from './holds/findings';
import type { PlanTally } from './plan-tally';

/** All reads of one plan go through `tx`, which is one snapshot. */
export interface PlanContext {
  tx: Session;
  blobs: BlobStore;
  scope: Scope;
  onProgress(fraction: number): void;
  /** For a child catalog whose parents come in the same file: those that the file speaks of. */
  parents?: ListedParents;
  /** Those of them that are not added, each with the feed whose later file has ruled it out. */
  unaddedParents?: ReadonlyMap<string, string>;
  /** Whether the same import adds this item to a catalog that is written earlier. */
  adds?(catalog: string, identity: string): boolean;
  /** The child catalogs in which the same import deletes the children of the items that it deletes here. */
  deletesChildrenIn?: readonly string[];
  /** Where batches are cut for several parts at once: keeps two items, by identity, in one. */
  commitTogether?(one: string, other: string): void;
  /** The renames of the catalogs that are written earlier. */
  renamedEarlier?: readonly NewKeys[];
  setbacks?: Setbacks;
}

/** What earlier attempts at a plan have rejected, by stored identity: an item's rename, or its other changes. */
export type Setbacks = Record<'renames' | 'edits', Map<string, Change>>;

export const noSetbacks = (): Setbacks => ({ renames: new Map(), edits: new Map() });

/** What a file, an override, an undo or a repair wants, already held against the stored items. */
export interface Proposal {
  basis: string;
  /** The fields that a new item gets. */
  fields?: readonly string[];
  /** Those of them that an empty cell clears. */
  cleared?: string[];
  /** See `LineFormat.deletes`. */
  deletes?: boolean;
  sheets?: SheetSpan[];
  /** May be called twice, and then gives the same. */
  changes(): AsyncIterable<Change[] | NewItems>;
  /** One rejected item stops the whole import. */
  strict: boolean;
  /** The items that it takes off the review list, if no file says so. */
  settled?: string[];
  /** See `Renames`. */
  renames?: {
    newKeys: NewKeys;
    newIdentityOf(identity: string): string;
    watch(change: Change): void;
    noteSetbacks(): boolean;
    withOtherEdit(line: Change, edit: Change): Change[] | undefined;
  };
  file?: {
    counts: RecordCounts;
    contentHash: string;
    batchRows?: number;
    repeats?: string;
    currencies: Record<string, string[]>;
    lookupsHash: string;
    spared?: string[] | null;
    /** Sees every change that is final. */
    watch(change: Change): void;
    /** What the preview says beside the checks, once every change has been seen. */
    remarks(): string[];
    holds(tally: PlanTally): Promise<RaisedHold[]>;
  };
  checks: string[];
}

/** True if an earlier part takes this key from its item. Another item may get it, which `adds` tells. */
export const isGivenUp = ({ renamedEarlier = [] }: PlanContext, catalog: string, identity: string): boolean =>
  renamedEarlier.some((renamed) => renamed.catalog === catalog && renamed.keys.has(identity));

export function rejection(
  { key, row }: Pick<Change, 'key' | 'row'>,
  code: ProblemCode,
  message: string,
  details: Partial<Problem> = {},
): Change {
  return {
    key,
    row,
    kind: 'rejected',
    version: 0,
    fields: [],
    published: [],
    problem: problem(code, message, { row, ...details }),
  };
}
