import type { CatalogDefinition, Loss } from '@feedwright/contracts';
import { quoteText, type Session } from '@feedwright/database';
import { counted } from '@feedwright/words';
import type { CatalogTable } from '../table/open-table';
import { endOverrides } from './end-overrides';
import { countOverrides } from './holdings';
import type { Defining } from './install-trigger';

const sharedFields = (definition?: CatalogDefinition): string[] =>
  Object.entries(definition?.fields ?? {}).flatMap(([name, { owner }]) => (owner === 'shared' ? [name] : []));

// Like `markUnclaimed`, it is no history: it changes no value and no override, and a catalog with history
// can no longer change its key.
const FORGET_UNCLAIMED = `
  MERGE INTO feedwright.item_states s USING (
  SELECT scope_id, identity, nullif(
    notes - 'unclaimed'
      || jsonb_strip_nulls(jsonb_build_object('unclaimed', nullif((notes->'unclaimed') - $2::text[], '[]'))),
    '{}') AS notes
  FROM feedwright.item_states WHERE scope_id IN (SELECT id FROM feedwright.scopes WHERE catalog_id = $1)
    AND notes IS NOT NULL AND notes->'unclaimed' ?| $2
  ) AS ended ON (s.scope_id, s.identity) = (ended.scope_id, ended.identity)
  WHEN MATCHED AND s.version = 1 AND s.former_identity IS NULL AND ended.notes IS NULL THEN DELETE
  WHEN MATCHED THEN UPDATE SET notes = ended.notes`;

/** The console shows this too, so it speaks of edits and not of owners and overrides. */
function lossOfEdits(field: string, owner: string | undefined, items: string): string {
  if (owner === 'supplier') return `The next file may overwrite the edited ${field} of ${items}.`;
  if (owner === 'shop') return `The supplier's ${field} is forgotten for the ${items} where it was edited.`;
  return `${field} is removed, and so is the record of its edits on ${items}.`;
}

/** Brings items' notes in line when fields become shared or stop being so, and says what that means. */
export async function followOwnership(
  { tx, dryRun, actor }: Defining & { actor: string },
  table: CatalogTable,
  previous: CatalogDefinition | undefined,
): Promise<{ notes: string[]; losses: Loss[] }> {
  const [notes, losses]: [string[], Loss[]] = [[], []];
  const [before, now] = [sharedFields(previous), sharedFields(table.definition)];

  const ended = before.filter((name) => !now.includes(name));
  if (ended.length > 0) {
    await tx.run(FORGET_UNCLAIMED, [table.catalog.id, ended]);
    for (const [field, items] of await countOverrides(tx, table.catalog)) {
      if (!ended.includes(field)) continue;
      const message = lossOfEdits(field, table.definition.fields[field]?.owner, counted(items, 'item'));
      losses.push({ name: `${table.catalog.name}.${field}`, message });
    }
    // This compares rows with their history, which says nothing more about the change.
    if (!dryRun) await endOverrides(tx, table, ended, actor);
  }

  // A field that suppliers used to own holds their values, unless an item's notes say it was edited.
  const begun = now.filter((name) => !before.includes(name));
  const adopted = begun.length > 0 ? await markUnclaimed(tx, table, begun, previous) : 0;
  if (adopted > 0) {
    notes.push(
      `${adopted} items already hold ${begun.join(' or ')}. Where a file differs, the stored value becomes an override.`,
    );
  }
  return { notes, losses };
}

async function markUnclaimed(
  tx: Session,
  table: CatalogTable,
  fields: string[],
  previous?: CatalogDefinition,
): Promise<number> {
  const held = fields.map((name) => {
    const edited =
      previous?.fields[name]?.owner === 'supplier' ? `s.notes->'edited' ? ${quoteText(name)}` : 'true';
    return `CASE WHEN t.${table.column(name).quoted} IS NOT NULL AND ${edited} THEN ${quoteText(name)} END`;
  });
  await tx.run(
    `INSERT INTO feedwright.scopes (catalog_id, supplier)
     SELECT DISTINCT $1::integer, ${table.supplier} FROM ${table.name} t WHERE ${table.inScope()}
     ON CONFLICT DO NOTHING`,
    [table.catalog.id],
  );
  return tx.run(
    `INSERT INTO feedwright.item_states (scope_id, identity, version, notes)
     SELECT scopes.id, ${table.identity}, 1,
            coalesce(s.notes, '{}') || jsonb_build_object('unclaimed', coalesce(s.notes->'unclaimed', '[]') || to_jsonb(stored.held))
     FROM ${table.name} t
     JOIN feedwright.scopes ON scopes.catalog_id = $1 AND scopes.supplier = ${table.supplier} COLLATE "C"
     LEFT JOIN feedwright.item_states s ON s.scope_id = scopes.id AND s.identity = ${table.identity}
     CROSS JOIN LATERAL (SELECT array_remove(ARRAY[${held.join(', ')}], NULL) AS held) AS stored
     WHERE ${table.inScope()} AND stored.held <> '{}'
     ON CONFLICT (scope_id, identity) DO UPDATE SET notes = excluded.notes`,
    [table.catalog.id],
  );
}
