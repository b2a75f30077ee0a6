import { identitiesWithNotes } from '@feedwright/catalog';
import { counted, keyInWords } from '@feedwright/words';
import type { PlanContext } from '../proposal';

const EXAMPLES_MAX = 5;

/** The rows of a delta file that would deactivate an item which the catalog does not have. */
export class UnknownKeys {
  /** By row, because a plan's changes may be gone through twice. */
  private readonly rows = new Set<number>();
  private readonly examples: string[] = [];

  add(row: number, key: string[], place: string): void {
    if (!this.rows.has(row) && this.examples.length < EXAMPLES_MAX)
      this.examples.push(`${keyInWords(key)} (${place})`);
    this.rows.add(row);
  }

  /** For the preview, once all rows have been seen. */
  inWords(): string[] {
    const { size } = this.rows;
    const examples = this.examples.join(', ') + (size > EXAMPLES_MAX ? ', …' : '');
    return size === 0
      ? []
      : [`Found no item to deactivate for ${counted(size, 'row')}, counted as unchanged: ${examples}.`];
  }
}

/** A snapshot meets every active item on its way. A delta file has to ask. */
export async function countActiveItems({ tx, scope }: PlanContext): Promise<number> {
  const { table, supplier } = scope;
  const { rows } = await tx.one<{ rows: number }>(
    `SELECT count(*)::integer AS rows FROM ${table.name} t WHERE ${table.inScope(supplier)} AND ${table.active}`,
  );
  return table.activeColumn ? rows : rows - (await identitiesWithNotes(tx, scope, 'inactive')).length;
}
