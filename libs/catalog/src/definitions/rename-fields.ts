import { fieldRenames, type Field } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import type { LineFormat } from '../change-log/change';
import { byTableTag, fieldTag } from '../change-log/chunk-draft';
import { renamedLayout } from '../change-log/renamed-fields';
import { bindingOf, columnNameOf } from '../table/binding';
import { inspectTable } from '../table/inspect';
import { unusable } from '../table/open-table';
import type { Catalog } from './registry';

/** The stored catalog as if its fields had always had their new names. An existing table's columns keep theirs. */
export function underNewNames(stored: Catalog, renames: ReadonlyMap<string, string>): Catalog {
  const { definition } = stored;
  const rename = (name: string): string => renames.get(name) ?? name;
  const fields = Object.entries(definition.fields).map(([name, field]): [string, Field] => [
    rename(name),
    definition.table ? { ...field, column: columnNameOf(definition, name) } : field,
  ]);
  const { key, belongsTo } = definition;
  return {
    ...stored,
    definition: {
      ...definition,
      key: key.map(rename),
      belongsTo: belongsTo && rename(belongsTo),
      fields: Object.fromEntries(fields),
    },
  };
}

/** Feedwright renames no column of an existing table. */
export async function requireColumnsOfRenamed(
  db: Queryable,
  stored: Catalog,
  catalog: Catalog,
): Promise<void> {
  const renames = catalog.definition.table ? [...fieldRenames(catalog.definition)] : [];
  const shape = renames.length > 0 ? await inspectTable(db, bindingOf(catalog).name) : undefined;
  for (const [from, to] of shape ? renames : []) {
    const [old, now] = [columnNameOf(stored.definition, from), columnNameOf(catalog.definition, to)];
    if (old !== now && shape?.columns.some(({ name }) => name === old))
      throw unusable(catalog, [
        `The values of ${to} are in the column ${old}. Write "column: ${old}", or rename that column first.`,
      ]);
  }
}

const SCOPES = 'SELECT id FROM feedwright.scopes WHERE catalog_id = $1';
const renamedMember = (list: string): string => `
  (SELECT jsonb_agg(CASE member WHEN $2 THEN $3 ELSE member END) FROM jsonb_array_elements_text(${list}) AS member)`;
const inList = (note: string): string => `
  UPDATE feedwright.item_states SET notes = jsonb_set(notes, '{${note}}', ${renamedMember(`(notes->'${note}') - $3::text`)})
  WHERE scope_id IN (${SCOPES}) AND notes IS NOT NULL AND notes->'${note}' ? $2`;

// Each takes the catalog, the old name and the new. A removed field that had the new name gives it up.
const RENAMES = [
  `UPDATE feedwright.item_states
   SET notes = jsonb_set(notes #- ARRAY['overrides', $2], ARRAY['overrides', $3], notes->'overrides'->$2)
   WHERE scope_id IN (${SCOPES}) AND notes IS NOT NULL AND notes->'overrides' ? $2`,
  inList('edited'),
  inList('unclaimed'),
  `UPDATE feedwright.scopes SET baseline_fields = array_replace(array_replace(baseline_fields, $3, ''), $2, $3) WHERE catalog_id = $1`,
  `DELETE FROM feedwright.lookup_keys WHERE catalog_id = $1 AND field = $3 AND field <> $2`,
  `UPDATE feedwright.lookup_keys SET field = $3 WHERE catalog_id = $1 AND field = $2`,
  `UPDATE feedwright.review_items SET wish = wish || jsonb_build_object(
     'causes', coalesce(${renamedMember(`wish->'causes'`)}, '[]'),
     'fields', (SELECT coalesce(jsonb_agg(CASE one->>'field' WHEN $2 THEN one || jsonb_build_object('field', $3::text) ELSE one END), '[]')
                FROM jsonb_array_elements(wish->'fields') AS one))
   WHERE scope_id IN (${SCOPES})`,
];
const RETAG = `
  UPDATE feedwright.change_chunks SET tags = array_replace(tags, $2, $3)
  WHERE changeset_id IN (SELECT id FROM feedwright.changesets WHERE scope_id IN (${SCOPES})) AND $2 = ANY (tags)`;
const LAYOUTS = `
  SELECT layout, array_agg(id) AS ids FROM feedwright.changesets WHERE scope_id IN (${SCOPES}) GROUP BY layout`;
const SET_LAYOUT = 'UPDATE feedwright.changesets SET layout = $2 WHERE id = ANY ($1)';

/** Carries out each `renamedFrom` in all that Feedwright keeps about the catalog's items. */
export async function renameFields(tx: Session, { id, definition }: Catalog): Promise<void> {
  for (const [from, to] of fieldRenames(definition)) {
    for (const sql of RENAMES) await tx.run(sql, [id, from, to]);
    for (const tag of [fieldTag, byTableTag]) await tx.run(RETAG, [id, tag(from), tag(to)]);
    for (const { layout, ids } of await tx.rows<{ layout: LineFormat; ids: string[] }>(LAYOUTS, [id]))
      await tx.run(SET_LAYOUT, [ids, renamedLayout(layout, from, to)]);
  }
}
