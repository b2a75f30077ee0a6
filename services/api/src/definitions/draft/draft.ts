import type { FeedDefinition, FileSettings } from '@feedwright/contracts';
import type { FileSample } from '@feedwright/reading';
import type { Column } from './columns';
import type { Family } from './family';
import type { Filling } from './guess-context';
import type { Ignored } from './guess-ignored';
import type { TypeGuess } from './guess-type';

export interface KeyFlaws {
  unreadable: number;
  repeated: number;
}

export interface Draft {
  fileName: string;
  action?: FeedDefinition['action'];
  sample: FileSample;
  /** If the file fills several catalogs. */
  family?: Family;
  key: Column[];
  keyIsGuessed: boolean;
  flaws: KeyFlaws;
  onDuplicate?: { winner: 'first' | 'last'; why: string };
  /** The column that sounds like the key and cannot be it. */
  passedOver?: { column: Column; flaws: KeyFlaws };
  /** In a file with several kinds of record, the letter that starts an item's row. */
  itemKind?: string;
  ignored?: Ignored;
  readsAllSheets: boolean;
  hasHeadings: boolean;
  filling?: Filling;
  /** Of the parts' columns too. */
  types: Map<Column, TypeGuess>;
  notation: Notation;
  /** The part of it that a person gave. */
  stated: Notation;
}

export type Notation = Pick<FileSettings, 'decimal' | 'dateOrder'>;
