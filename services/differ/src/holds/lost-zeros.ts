import type { AcceptedSet } from '@feedwright/accepted-set';
import type { Change } from '@feedwright/catalog';
import { KEY_SEPARATOR, type Hold } from '@feedwright/contracts';
import { counted, keyInWords } from '@feedwright/words';
import type { PlanContext } from '../proposal';
import { Findings } from './findings';

// Each part of a composite key may have lost its zeros. The pattern means the same to PostgreSQL.
const LEADING_ZEROS = `(^|${KEY_SEPARATOR})0+(?=[^${KEY_SEPARATOR}])`;
const ALL_LEADING_ZEROS = new RegExp(LEADING_ZEROS, 'g');
const withoutZeros = (identity: string): string => identity.replace(ALL_LEADING_ZEROS, '$1');

/** Notices new keys that a spreadsheet made from existing ones by reading them as numbers. */
export class LostZeros {
  /** New identities, by what is left of them without zeros. */
  private readonly added = new Map<string, string>();
  private readonly findings = new Findings();

  constructor(
    private readonly context: PlanContext,
    private readonly set: AcceptedSet,
  ) {}

  /** Missing items come after all added ones. */
  watch({ key, kind }: Change): void {
    if (kind !== 'added' && kind !== 'missing' && kind !== 'deactivated') return;
    const identity = this.context.scope.table.model.identityOf(key);
    if (kind === 'added') this.added.set(withoutZeros(identity), identity);
    else this.compare(identity);
  }

  async raised(): Promise<Hold[]> {
    if (this.set.spec.feed.mode === 'partial') await this.searchTable();
    const message = `${counted(this.findings.count, 'new key')} would be existing ones with their leading zeros put back. A spreadsheet may have read them as numbers.`;
    return this.findings.hold('lost-zeros', message);
  }

  private compare(existing: string): void {
    const added = this.added.get(withoutZeros(existing));
    if (added === undefined || added.length >= existing.length) return;
    this.findings.add(
      () =>
        `${keyInWords(added.split(KEY_SEPARATOR))} is new; ${keyInWords(existing.split(KEY_SEPARATOR))} exists`,
    );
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
