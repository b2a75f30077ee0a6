import type { Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { StoredItem } from '../items/item-model';
import type { CatalogTable } from '../table/open-table';
import { lookupKeysIn, looseKey } from './lookup-keys';

/**
 * A record that names the lookup row that its item has already, in another spelling, gets the stored one. Otherwise
 * `ACME` would differ from `Acme` in every plan and check. `wanted` has a value for each of `fields`.
 */
export async function keepStoredSpellings(
  snapshot: Session,
  table: CatalogTable,
  fields: readonly string[],
  pairs: { wanted: Value[]; stored: StoredItem }[],
): Promise<void> {
  for (const [index, { name, lookup }] of table.columns.entries()) {
    if (!lookup?.creates || !fields.includes(name)) continue;
    const place = fields.indexOf(name);
    for (const { wanted, stored } of pairs) {
      const override = stored.notes?.overrides?.[name];
      const [key, current] = [wanted[place], override ? override.supplier : stored.values?.[index]];
      if (!key || !current || key === current || looseKey(key) !== looseKey(current)) continue;
      // A row with exactly the record's spelling is another row.
      if (!(await lookupKeysIn(snapshot, lookup)).has(key)) wanted[place] = current;
    }
  }
}
