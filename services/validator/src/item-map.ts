import { KEY_HASH, PARENT_HASH, type RecordTable } from '@feedwright/accepted-set';
import { sharedHasher } from '@feedwright/runtime';

/** Entries by identity. It is asked about every record of a table, and most are answered by their hash alone. */
export class ItemMap<Entry> {
  readonly entries = new Map<string, Entry>();
  private readonly hashes = new Set<number>();

  set(identity: string, entry: Entry): void {
    if (identity === '') return;
    this.entries.set(identity, entry);
    this.hashes.add(sharedHasher().ofKey(identity) | 0);
  }

  ofRecord(table: RecordTable, record: number): Entry | undefined {
    return this.hashes.has(table.word(record, KEY_HASH))
      ? this.entries.get(table.identity(record))
      : undefined;
  }

  ofParent(table: RecordTable, record: number): Entry | undefined {
    return this.hashes.has(table.word(record, PARENT_HASH))
      ? this.entries.get(table.parentIdentity(record))
      : undefined;
  }
}
