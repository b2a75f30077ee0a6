import type { BlobRef, FeedSpec, RecordCounts, SheetSpan, Value } from '@feedwright/contracts';

export interface LineBatch {
  /** Ascending record indexes. */
  indexes: Uint32Array;
  /** For each of them, `encodeLine` of its values and a line break. */
  lines: Buffer;
  /** The parser stored all these lines, so none had to be read from the file again. */
  asStored?: boolean;
}

/** A record that was not accepted. Its values are in the order of `fields`, and undefined where they cannot be read. */
export interface WithheldRecord {
  identity: string;
  row: number;
  values: (Value | undefined)[];
}

/** For a record that an upgrade has made read otherwise: throw `OutdatedReading`, or leave it out. */
export type IfOutdated = 'fail' | 'skip';

/** The records that passed validation, frozen, indexed from 0 in the file's order. No two share an identity. */
export interface AcceptedSet {
  readonly spec: FeedSpec;
  /** The fields in each line, key fields first. An optional column that the file lacks is not among them. */
  readonly fields: readonly string[];
  readonly counts: RecordCounts;
  /** One for each of `spec.parts`. Several records of a set may share a row number. */
  readonly parts: readonly AcceptedSet[];
  /** A part whose optional source the file lacks. It has no records, and its catalog must be left alone. */
  readonly absent: boolean;
  /** Equal for files with the same fields and accepted values, whatever their format or row order. It covers `parts`. */
  readonly contentHash: string;
  /**
   * Items whose row, or a row of whose family, was rejected or excluded by a person. They are not missing. Nor are their
   * stored children and grandchildren, which the file cannot name.
   */
  readonly withheldIdentities: ReadonlySet<string>;
  /** Rejected rows whose key cannot be trusted: how many, and the first few. */
  readonly unreadableKeys: { count: number; firstRows: number[] };
  /** The currencies that the file names: by field, or by header for a column of currencies. */
  readonly currencies: Record<string, string[]>;
  /** Some key is not spelled as the file stores it, such as a number that is shown as `AB-01234`. */
  readonly hasRespelledKeys: boolean;
  /** Set if the feed reads many sheets. Row numbers then run on from one to the next. */
  readonly sheets?: SheetSpan[];

  /** Loads the records with these ascending indexes, or all. Asking about any other loads all, and only then finds a lost blob. */
  expect(indexes?: Uint32Array): void;
  rowNumberAt(index: number): number;
  identityAt(index: number): string;
  /** The record with this identity, or -1. */
  indexOf(identity: string): number;
  /** The same for several, without loading all records. It leaves out those that are not found. */
  indexesOf(identities: ReadonlySet<string>): Promise<Map<string, number>>;
  /** For each of these lines, the record with the same digest or -1, and where the line starts. */
  indexesOfLines(lines: Buffer): { indexes: Int32Array; starts: Int32Array };
  /** The row of a multi-line record that seems to have swallowed this item's row. */
  rowThatMayHide(identity: string): number | undefined;
  /**
   * Against an earlier set with the same basis and fields: a 1 for each record whose digest it lacks,
   * and the identities that it accepted or withheld and this one does not accept. Undefined if it had no say in this catalog.
   */
  changesSince(earlier: BlobRef): Promise<{ differs: Uint8Array; gone: string[] } | undefined>;
  /** For those of the given ascending indexes whose key may be respelled, its parts as the file stores them. */
  storedSpellings(indexes: readonly number[]): AsyncIterable<{ index: number; key: Value[] }[]>;
  /** The records of some of the `withheldIdentities`. An item may have none, or several. */
  withheldRecords(identities: ReadonlySet<string>): AsyncIterable<WithheldRecord[]>;
  /** The values of the given ascending indexes, in batches of a few thousand records and about a megabyte. */
  lines(indexes: Uint32Array, ifOutdated?: IfOutdated): AsyncIterable<LineBatch>;
}
