import { randomInt, randomUUID } from 'node:crypto';
import type { Value } from '@feedwright/contracts';
import type { Session } from '@feedwright/database';
import type { FieldColumn } from '../table/field-column';
import { lengthOf } from '../table/inspect';
import type { CatalogTable } from '../table/open-table';

// While two rows swap a unique value, one of them holds a stand-in that no other row has or gets.

const DRAWS_MAX = 20;
/** After this many draws that were taken, a text may grow. */
const SAME_LENGTH_DRAWS = 5;
const ALPHABETS = ['0123456789', 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

const isCounted = ({ shape }: FieldColumn): boolean => shape.category === 'N' || shape.type === 'date';

export const canStandIn = (column: FieldColumn): boolean =>
  !column.lookup &&
  !['reference', 'enum', 'list'].includes(column.field.type) &&
  (isCounted(column) || column.shape.category === 'S' || column.shape.type === 'uuid');

/** One for each of `olds`, as canonical text. `coming` are the values that the batch writes to the column. */
export async function drawStandIns(
  tx: Session,
  table: CatalogTable,
  column: FieldColumn,
  olds: Value[],
  coming: string[],
): Promise<string[]> {
  const { quoted, read, write } = column;
  if (isCounted(column)) {
    const above = await tx.tuples<[string]>(
      `WITH highest AS (
         SELECT greatest((SELECT max(t.${quoted}) FROM ${table.name} t), (SELECT max(${write('value')}) FROM unnest($1::text[]) AS value)) AS value)
       SELECT ${read} FROM (SELECT (value + step)::${column.shape.declared} AS ${quoted} FROM highest, generate_series(1, $2::integer) AS step) AS t`,
      [coming, olds.length],
    );
    return above.flat();
  }

  const drawn = olds.map(() => '');
  // The index may ignore case.
  const taken = new Set(coming.map((value) => value.toLowerCase()));
  let open = [...olds.keys()];
  for (let draw = 0; draw < DRAWS_MAX && open.length > 0; draw++) {
    for (const place of open) drawn[place] = textLike(column, olds[place] ?? '', draw - SAME_LENGTH_DRAWS);
    const stored = await tx.tuples<[string]>(
      `SELECT ${read} FROM ${table.name} t WHERE lower(${read} COLLATE "C") = ANY ($1)`,
      [open.map((place) => drawn[place]?.toLowerCase())],
    );
    for (const [value] of stored) taken.add(value.toLowerCase());
    open = open.filter((place) => taken.size === taken.add(drawn[place]?.toLowerCase() ?? '').size);
  }
  return drawn;
}

/** Digits stay digits and letters letters, so that a check on the column's format most likely holds. */
function textLike({ shape }: FieldColumn, old: string, moreDigits: number): string {
  if (shape.type === 'uuid') return randomUUID();
  const drawn = Array.from(old + '0'.repeat(Math.max(0, moreDigits)), (character) => {
    const alphabet = ALPHABETS.find((letters) => letters.includes(character));
    return alphabet?.[randomInt(alphabet.length)] ?? character;
  });
  return drawn.slice(0, lengthOf(shape)).join('');
}
