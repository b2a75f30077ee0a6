import type { Field } from '@feedwright/contracts';
import type { Queryable, Session } from '@feedwright/database';
import { quote } from '@feedwright/values';
import { childCatalogs, type Catalog } from '../definitions/registry';
import { hasDecimalComma, keepsValue, mayBeThousands, withScaleOf } from '../items/retyped-values';
import { isRetyped, storedText, type ColumnChange } from './alteration';
import { digitsOf, type ColumnShape, type TableShape } from './inspect';
import { unusable } from './open-table';

const BATCH_VALUES = 10_000;
const EXAMPLES_MAX = 3;

// What stands in the way of a new type or a DROP. Indexes, defaults and checks of the table itself follow it.
const DEPENDENTS = `
  SELECT DISTINCT coalesce(
    (SELECT pg_describe_object('pg_class'::regclass, ev_class, 0) FROM pg_rewrite r
     WHERE classid = 'pg_rewrite'::regclass AND r.oid = objid AND rulename = '_RETURN'),
    pg_describe_object(classid, objid, 0))
  FROM pg_depend
  WHERE refclassid = 'pg_class'::regclass AND refobjid = $1::oid AND deptype = 'n'
    AND ($2::text IS NULL OR refobjsubid = (SELECT attnum FROM pg_attribute WHERE attrelid = $1::oid AND attname = $2))
    AND (classid = ANY ('{pg_rewrite,pg_proc}'::regclass[])
      OR $2 IS NOT NULL AND classid = ANY ('{pg_policy,pg_trigger,pg_publication_rel}'::regclass[])
      OR classid = 'pg_constraint'::regclass
        AND EXISTS (SELECT FROM pg_constraint c WHERE c.oid = objid AND conrelid <> $1::oid AND conname <> '_parent'))
  ORDER BY 1`;

/** Of one column, or of the whole table. */
export async function refuseDependents(
  db: Queryable,
  catalog: Catalog,
  shape: TableShape,
  column?: string,
): Promise<void> {
  const dependents = (await db.tuples<[string]>(DEPENDENTS, [shape.oid, column])).flat();
  if (dependents.length === 0) return;
  const subject = column ? `The column ${column} must get another type` : 'It must be made again';
  throw unusable(catalog, [
    `${subject}, but is used by a view or the like: ${dependents.join(', ')}. Drop that first, and create it again afterwards.`,
  ]);
}

export function requireOwnership(catalog: Catalog, { owned }: TableShape): void {
  if (!owned)
    throw unusable(catalog, [
      "It must be altered, which only its owner may do. Give it back to Feedwright's role.",
    ]);
}

/** Whether a value might not survive. References and lists that keep their column are taken as they are. */
export function needsValueCheck(change: ColumnChange): boolean {
  const { field, stored, storedField } = change;
  if (!stored) return false;
  if (isRetyped(change))
    return !widens(stored, field) && (field.type !== 'text' || storedField?.type === 'reference');
  return (field.type === 'enum' || field.type === 'gtin') && field.type !== storedField?.type;
}

function widens(column: ColumnShape, field: Field): boolean {
  const scale = column.type === 'bigint' ? 0 : digitsOf(column)?.scale;
  return field.type === 'decimal' && scale !== undefined && (field.scale ?? Infinity) >= scale;
}

const HIDDEN_VALUES = `
  SELECT notes->'overrides'->$2::text->>'supplier' FROM feedwright.item_states
  WHERE notes IS NOT NULL AND scope_id IN (SELECT id FROM feedwright.scopes WHERE catalog_id = $1)`;

/** Every value of the column must fit, and every supplier's value that waits behind an override. */
export async function requireFit(
  tx: Session,
  catalog: Catalog,
  shape: TableShape,
  change: ColumnChange,
): Promise<void> {
  const { name, field, stored, storedField } = change;
  if (!stored) return;
  // A key's text is the item's identity. A reference's column may hold ids in place of its values.
  const isKey = catalog.definition.key.includes(name);
  const fits = (value: string): boolean =>
    keepsValue(field, value) &&
    (!isKey || withScaleOf(field, value) === value) &&
    (storedField?.type !== 'reference' || !isRetyped(change));
  const sql = `
    SELECT DISTINCT value FROM (SELECT ${storedText(change, stored)} FROM ${shape.name} t UNION ALL ${HIDDEN_VALUES}) AS stored (value)
    WHERE value IS NOT NULL`;
  const examples: string[] = [];
  // Beside 6,95 the text 1.150 is more likely a thousand than not.
  const isNumber = field.type === 'decimal' || field.type === 'integer';
  let [withComma, doubtful]: (string | undefined)[] = [];
  for await (const values of tx.batches<[string]>(
    sql,
    [catalog.id, field.renamedFrom ?? name],
    BATCH_VALUES,
  )) {
    examples.push(...values.flat().filter((value) => !fits(value)));
    withComma ??= values.flat().find(hasDecimalComma);
    doubtful ??= values.flat().find(mayBeThousands);
    if (isNumber && withComma && doubtful && !examples.includes(doubtful)) examples.push(doubtful);
    if (examples.length > 0) break;
  }
  if (examples.length === 0) return;
  const type =
    field.type === 'decimal' && field.scale !== undefined ? `decimal with scale ${field.scale}` : field.type;
  throw unusable(catalog, [
    `The field ${name} holds values that the type ${type} would not keep, such as ${examples
      .slice(0, EXAMPLES_MAX)
      .map((value) => quote(value))
      .join(', ')}. Change those first, or add a field with a new name.`,
  ]);
}

/** Children's rows hold their parent's key, in its type. */
export async function refuseRetypedParentKey(
  db: Queryable,
  catalog: Catalog,
  changes: ColumnChange[],
): Promise<void> {
  const retyped = changes.find((change) => isRetyped(change) && catalog.definition.key.includes(change.name));
  const [child] = retyped ? await childCatalogs(db, catalog) : [];
  if (retyped && child)
    throw unusable(catalog, [
      `The key field ${retyped.name} cannot get another type while ${child.name} belongs to it.`,
    ]);
}
