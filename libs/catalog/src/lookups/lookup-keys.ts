import type { Queryable, Session } from '@feedwright/database';
import type { Lookup } from '../table/field-column';

/** Two keys with the same loose form name one row of a lookup table that imports add to. */
export const looseKey = (key: string): string => key.trim().toLowerCase().normalize('NFC');

/** The keys of a lookup table's rows, found by any spelling. */
export class LookupKeys {
  private readonly byLooseKey = new Map<string, string[]>();

  static async read(db: Queryable, lookup: Lookup): Promise<LookupKeys> {
    const keys = new LookupKeys();
    const sql = `SELECT ${lookup.match} FROM ${lookup.from} AND ${lookup.match} IS NOT NULL`;
    for (const [key] of await db.tuples<[string]>(sql)) {
      const spellings = keys.byLooseKey.get(looseKey(key));
      if (spellings) spellings.push(key);
      else keys.byLooseKey.set(looseKey(key), [key]);
    }
    return keys;
  }

  /** One for each row that is meant: those with exactly this key, or else those with another spelling of it. */
  matching(key: string): string[] {
    const spellings = this.byLooseKey.get(looseKey(key)) ?? [];
    return spellings.includes(key) ? spellings.filter((spelling) => spelling === key) : spellings;
  }

  has(key: string): boolean {
    return this.matching(key).includes(key);
  }
}

const readInSnapshots = new WeakMap<Session, Map<string, Promise<LookupKeys>>>();

/** Reads each table once in a snapshot. Fields and catalogs that share a lookup table get the same object. */
export function lookupKeysIn(snapshot: Session, lookup: Lookup): Promise<LookupKeys> {
  const read = readInSnapshots.get(snapshot) ?? new Map<string, Promise<LookupKeys>>();
  readInSnapshots.set(snapshot, read);
  const name = `${lookup.match} ${lookup.from}`;
  const keys = read.get(name) ?? LookupKeys.read(snapshot, lookup);
  read.set(name, keys);
  return keys;
}
