import {
  lengthOf,
  lookupKeysIn,
  looseKey,
  writtenFields,
  type Change,
  type Lookup,
  type LookupKeys,
} from '@feedwright/catalog';
import type { PlanDetails } from '@feedwright/contracts';
import { figure, keyInWords } from '@feedwright/words';
import { rejection, type PlanContext } from '../proposal';
import { severalMatches, writtenTarget } from './self-references';

/** The preview lists them all. More than this is a wrong column, not a list of brands. */
const NEW_ROWS_MAX = 10_000;

/** The spelling of each row that a plan would add to a lookup table, by its loose key. The first one counts. */
const newSpellings = new WeakMap<LookupKeys, Map<string, string>>();

/** Resolves a field whose lookup table gets the rows that it lacks. */
export class NewLookupRows {
  private stored: LookupKeys | undefined;
  private readonly used = new Set<string>();

  constructor(
    private readonly context: PlanContext,
    private readonly field: string,
    private readonly lookup: Lookup,
  ) {}

  /** Gives each written key the spelling that its row has or will have. */
  async resolve(changes: Change[]): Promise<Change[]> {
    if (!changes.some((change) => writtenTarget(change, this.field))) return changes;
    const stored = (this.stored ??= await lookupKeysIn(this.context.tx, this.lookup));
    const planned = newSpellings.get(stored) ?? new Map<string, string>();
    newSpellings.set(stored, planned);
    return changes.map((change) => this.resolveOne(change, stored, planned));
  }

  /** Sees every change that is final, so that no row is added for a rejected item. */
  watch(change: Change): void {
    const key = writtenTarget(change, this.field);
    if (key && !this.used.has(key) && !this.stored?.has(key)) this.used.add(key);
  }

  get listed(): NonNullable<PlanDetails['newLookupRows']> {
    const { field, lookup, used } = this;
    return used.size > 0 ? [{ field, table: lookup.shape.name, keys: [...used].sort() }] : [];
  }

  private resolveOne(change: Change, stored: LookupKeys, planned: Map<string, string>): Change {
    const { field, lookup } = this;
    const write = writtenFields(change).find((candidate) => candidate.field === field);
    if (!write?.new) return change;
    const key = write.new;
    const matches = stored.matching(key);
    if (matches.length > 1) return severalMatches(change, field, key, lookup.shape.name, matches.length);
    const known = matches[0] ?? planned.get(looseKey(key));
    if (known === undefined) {
      const obstacle = this.obstacleTo(key, planned.size);
      if (obstacle) {
        const message = `${keyInWords(change.key)} refers to "${key}", which cannot be added to ${lookup.shape.name}: ${obstacle}.`;
        return rejection(change, 'reference.no_match', message, {
          field,
          hint: 'Check the cell, and that the field reads the right column.',
        });
      }
      planned.set(looseKey(key), key);
      return change;
    }
    write.new = known;
    const place = this.context.scope.table.definition.publish.indexOf(field);
    if (place >= 0) change.published[place] = known;
    return change;
  }

  private obstacleTo(key: string, plannedRows: number): string | undefined {
    const length = this.lookup.matchShape && lengthOf(this.lookup.matchShape);
    if (length !== undefined && Array.from(key).length > length)
      return `its keys have at most ${length} characters`;
    return plannedRows < NEW_ROWS_MAX ? undefined : `one import adds at most ${figure(NEW_ROWS_MAX)} rows`;
  }
}
