import { indexHashes, sharedHasher, type HashIndex } from '@feedwright/runtime';
import { KEY_HASH, type RecordTable } from './record-table';

/** Finds a table's records by their identities, or gives -1. Of several with one identity, it finds the first. */
export class KeyIndex {
  private readonly index: HashIndex;

  constructor(private readonly table: RecordTable) {
    this.index = indexHashes(table.column(KEY_HASH), (record, earlier) => table.sameKey(record, earlier));
  }

  find(identity: string): number {
    const { index, table } = this;
    let record = index.first(sharedHasher().ofKey(identity));
    while (record >= 0 && !table.hasKey(record, identity)) record = index.next();
    return record;
  }

  /** The record that has the identity of one in another table. */
  findLike(its: RecordTable, other: number): number {
    const { index, table } = this;
    let record = index.first(its.word(other, KEY_HASH));
    while (record >= 0 && !table.sameKey(record, other, its)) record = index.next();
    return record;
  }
}
