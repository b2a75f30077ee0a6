import {
  lookUpItems,
  shownEffect,
  storedKeyOf,
  writtenFields,
  type CatalogTable,
  type Change,
  type FieldColumn,
} from '@feedwright/catalog';
import type { Problem, Value } from '@feedwright/contracts';
import { compileRule, readLiteral, type Rule } from '@feedwright/values';
import { keyInWords } from '@feedwright/words';
import { rejection, type PlanContext, type Proposal } from './proposal';

/** The same proposal, in which a change is rejected if it would store an item that breaks the catalog's rules. */
export function boundByRules(context: PlanContext, proposal: Proposal): Proposal {
  const judge = new ItemJudge(context, proposal);
  if (judge.isIdle) return proposal;
  return {
    ...proposal,
    async *changes() {
      for await (const piece of proposal.changes())
        yield Array.isArray(piece) ? await judge.rejectBroken(piece) : piece;
    },
  };
}

/** True if a new item keeps every rule that its row kept when it was read, so that a first load needs no second look. */
export const rowsSettleRules = (table: CatalogTable): boolean =>
  rulesOf(table).every(
    ({ names, needsEveryValue }) =>
      needsEveryValue && names.every((name) => table.column(name).shape.default === null),
  );

/** What PostgreSQL generates is not known before the write, so a rule on it cannot be judged in a plan. */
const rulesOf = (table: CatalogTable): Rule[] =>
  table.definition.rules
    .map((source) => compileRule(source, table.definition, table.model.fieldNames))
    .filter(({ names }) => names.every((name) => !table.column(name).shape.computed));

const CONSTANT = /^(?:(-?[\d.]+|true|false)|'((?:[^']|'')*)'::[\w ]+)$/;

/** What a new row gets where it is given no value. Undefined if only the insert can tell. */
function defaultOf({ field, shape, lookup }: FieldColumn): Value | undefined {
  if (shape.default === null) return shape.identity ? undefined : null;
  const [, bare, quoted] = CONSTANT.exec(shape.default) ?? [];
  const text = bare ?? quoted?.replaceAll("''", "'");
  const read = text === undefined || lookup ? undefined : readLiteral(field, text);
  return read && 'value' in read ? read.value : undefined;
}

class ItemJudge {
  private readonly rules: Rule[];
  /** The fields that any rule names. */
  private readonly named: string[];
  private readonly required: string[];
  private readonly defaults: (Value | undefined)[];

  constructor(
    private readonly context: PlanContext,
    private readonly proposal: Proposal,
  ) {
    const { table } = context.scope;
    this.rules = rulesOf(table);
    this.named = [...new Set(this.rules.flatMap(({ names }) => names))];
    // No feed may clear a required field.
    this.required = proposal.file
      ? []
      : table.columns.flatMap(({ name, field }) => (field.required ? name : []));
    this.defaults = table.columns.map((column) =>
      proposal.cleared?.includes(column.name) ? null : defaultOf(column),
    );
  }

  get isIdle(): boolean {
    return this.rules.length + this.required.length === 0;
  }

  async rejectBroken(changes: Change[]): Promise<Change[]> {
    const { tx, scope } = this.context;
    const touching = changes.filter(
      (change) => change.kind !== 'added' && writesAny(this.withKey(change), this.named),
    );
    const identities = touching.map((change) => scope.table.model.identityOf(storedKeyOf(change)));
    const items = touching.length > 0 ? await lookUpItems(tx, scope, identities, this.named) : [];
    const stored = new Map(touching.map((change, place) => [change, items[place]?.values]));

    return changes.map((change) => {
      const before = stored.get(change);
      const found =
        change.kind === 'added'
          ? this.brokenByNewItem(change)
          : (this.emptied(change) ??
            (before ? this.brokenByUpdate(this.withKey(change), before) : undefined));
      return found ? this.reject(change, found) : change;
    });
  }

  /** A rule may name the key, which a rename writes. */
  private withKey(change: Change): Change {
    return change.renamed
      ? { ...change, fields: shownEffect(change, this.context.scope.table.definition.key).fields }
      : change;
  }

  private emptied(change: Change): Pick<Problem, 'code' | 'field' | 'message' | 'hint'> | undefined {
    const { field } =
      writtenFields(change).find((write) => write.new === null && this.required.includes(write.field)) ?? {};
    if (field === undefined) return undefined;
    const message = `${field} must have a value, and this would empty it.`;
    return { code: 'cell.required', field, message, hint: 'Keep the present value, or set another.' };
  }

  private brokenByNewItem(change: Change): Problem | undefined {
    const { model } = this.context.scope.table;
    const start = [...this.defaults];
    model.keyIndexes.forEach((index, part) => (start[index] = change.key[part] ?? null));
    const known = this.afterWrites(change, start);
    const values = known.map((value) => value ?? null);
    for (const { names, check } of this.rules) {
      const found = names.every((name) => known[model.indexOf(name)] !== undefined) && check(values);
      if (found) return found;
    }
    return undefined;
  }

  /**
   * An item may break a rule that came after it. It is then judged only by a write to that rule's fields. Even such a
   * write passes if it takes the item off sale or mends another rule, as long as it breaks none that held.
   */
  private brokenByUpdate(change: Change, before: Value[]): Problem | undefined {
    const after = this.afterWrites(change, before);
    const touched = this.rules.filter(({ names }) => writesAny(change, names));
    if (!touched.some(({ check }) => check(after))) return undefined;
    const verdicts = touched.map(({ check }) => ({ was: check(before), is: check(after) }));
    const helps = change.kind === 'deactivated' || verdicts.some(({ was, is }) => was && !is);
    return verdicts.find(({ was, is }) => is && !(was && helps))?.is;
  }

  private afterWrites<Other>(change: Change, start: readonly Other[]): (Value | Other)[] {
    const values: (Value | Other)[] = [...start];
    for (const { field, new: value } of writtenFields(change))
      values[this.context.scope.table.model.indexOf(field)] = value;
    return values;
  }

  private reject(change: Change, found: Pick<Problem, 'code' | 'field' | 'message' | 'hint'>): Change {
    const { code, field, message } = found;
    const isMissing = change.kind === 'deactivated';
    const hint = isMissing
      ? "The feed's missing.set writes this. Let it set the rule's other fields too, or change the rule."
      : this.proposal.file && change.kind !== 'added'
        ? 'A value that the row does not give is the stored one, or an override. Correct one of them.'
        : found.hint;
    return rejection(change, code, `${keyInWords(change.key)}: ${message}`, { field, hint });
  }
}

const writesAny = ({ fields }: Change, names: readonly string[]): boolean =>
  fields.some(({ field, effect, follows }) => effect === 'written' && !follows && names.includes(field));
