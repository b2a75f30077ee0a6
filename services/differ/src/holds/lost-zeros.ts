import type { AcceptedSet } from '@feedwright/accepted-set';
import { fetchItems, type Change } from '@feedwright/catalog';
import { KEY_SEPARATOR, type Value } from '@feedwright/contracts';
import { counted, keyInWords } from '@feedwright/words';
import type { PlanContext } from '../proposal';
import { Findings, type RaisedHold } from './findings';

// Each part of a composite key may have lost its zeros. The pattern means the same to PostgreSQL.
const LEADING_ZEROS = `(^|${KEY_SEPARATOR})0+(?=[^${KEY_SEPARATOR}])`;
const ALL_LEADING_ZEROS = new RegExp(LEADING_ZEROS, 'g');
const withoutZeros = (identity: string): string => identity.replace(ALL_LEADING_ZEROS, '$1');

/** Each part of a composite key may be stored in either spelling. */
function mixtures(shown: readonly string[], stored: readonly Value[]): string[][] {
  return shown.reduce<string[][]>(
    (keys, part, at) =>
      keys.flatMap((key) => [...new Set([part, stored[at] ?? part])].map((spelling) => [...key, spelling])),
    [[]],
  );
}

/**
 * Notices new keys that are existing ones in another spelling. A spreadsheet may have read them as numbers, or the
 * catalog holds them as the file stores them and not as it shows them.
 */
export class LostZeros {
  /** New identities, by what is left of them without zeros. */
  private readonly added = new Map<string, string>();
  /** The records of the new keys, in a file that has respelled ones. */
  private readonly respelled: number[] = [];
  private readonly mayBeRespelled: boolean;
  private readonly findings = new Findings();

  constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet,
  ) {
    this.mayBeRespelled = set.hasRespelledKeys;
  }

  /** Missing items come after all added ones. */
  watch({ key, kind, renamed }: Pick<Change, 'key' | 'kind' | 'renamed'>): void {
    if (renamed) return this.watchRename(renamed.via ?? renamed.from, key);
    if (kind !== 'added' && kind !== 'missing' && kind !== 'deactivated') return;
    const identity = this.context.scope.table.model.identityOf(key);
    // An item that a row deactivates is one that the file lists.
    if (kind !== 'added') return this.set.spec.feed.action ? undefined : this.compare(identity);
    this.added.set(withoutZeros(identity), identity);
    if (this.mayBeRespelled) this.respelled.push(this.set.indexOf(identity));
  }

  async raised(): Promise<RaisedHold[]> {
    if (this.set.spec.feed.mode === 'partial') await this.searchTable();
    if (this.respelled.length > 0) await this.searchStoredSpellings();
    const message = `${counted(this.findings.count, 'new key')} would be existing ones in another spelling, such as without their leading zeros.`;
    return this.findings.hold('lost-zeros', message);
  }

  /** `identifyBy` finds the items of a damaged file too, and would pass the damage on to their keys. */
  private watchRename(from: string[], to: string[]): void {
    const { model } = this.context.scope.table;
    const [old, wanted] = [model.identityOf(from), model.identityOf(to)];
    if (wanted.length < old.length && withoutZeros(wanted) === withoutZeros(old))
      this.findings.add(() => `${keyInWords(from)} would be renamed to ${keyInWords(to)}`);
  }

  private compare(existing: string): void {
    const added = this.added.get(withoutZeros(existing));
    if (added !== undefined && added.length < existing.length) this.found(added, existing);
  }

  private found(added: string, existing: string): void {
    this.findings.about(added);
    // It must not go off sale because its row is set aside under the other spelling.
    if (this.set.spec.feed.mode === 'snapshot') this.findings.about(existing);
    this.findings.add(
      () =>
        `${keyInWords(added.split(KEY_SEPARATOR))} is new; ${keyInWords(existing.split(KEY_SEPARATOR))} exists`,
    );
  }

  private async searchStoredSpellings(): Promise<void> {
    const { tx, scope } = this.context;
    const ascending = this.respelled.filter((index) => index >= 0).sort((a, b) => a - b);
    for await (const batch of this.set.storedSpellings(ascending)) {
      const addedFor = new Map<string, string>();
      for (const { index, key } of batch) {
        const added = this.set.identityAt(index);
        for (const parts of mixtures(added.split(KEY_SEPARATOR), key)) {
          const identity = scope.table.model.identityOf(parts);
          if (this.set.indexOf(identity) < 0) addedFor.set(identity, added);
        }
      }
      const nextItem = await fetchItems(tx, scope, [...addedFor.keys()], []);
      for (const [existing, added] of addedFor) if (nextItem().values) this.found(added, existing);
    }
  }

  /** A partial file has no missing items to compare with. An item that it also lists is a different one. */
  private async searchTable(): Promise<void> {
    const { tx, scope } = this.context;
    const { table, supplier } = scope;
    const codes = table.definition.key
      .map((name) => table.column(name))
      .filter(({ shape }) => shape.category === 'S');
    const numberLike = [...this.added.keys()].filter((identity) =>
      identity.split(KEY_SEPARATOR).some((part) => /^\d+$/.test(part)),
    );
    if (codes.length === 0 || numberLike.length === 0) return;
    const stripped =
      table.definition.key.length === 1
        ? `ltrim(${table.identity}, '0')`
        : `regexp_replace(${table.identity}, '${LEADING_ZEROS}', '\\1', 'g')`;
    const found = await tx.tuples<[string]>(
      `SELECT ${table.identity} FROM ${table.name} t
       WHERE ${table.inScope(supplier)} AND (${codes.map(({ quoted }) => `t.${quoted} LIKE '0%'`).join(' OR ')})
         AND ${stripped} = ANY ($1) ORDER BY 1`,
      [numberLike],
    );
    for (const [existing] of found) if (this.set.indexOf(existing) < 0) this.compare(existing);
  }
}
