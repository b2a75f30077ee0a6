import { ACTIVE, bindingOf, renamedItselfFrom, type Change, type ColumnShape } from '@feedwright/catalog';
import { encodeLine, type Value } from '@feedwright/contracts';
import { quoteName, quoteText, sqlStateOf } from '@feedwright/database';
import type { PlanContext } from '../proposal';
import { constantDefault, type IndexAtRisk } from './at-risk';

/** What an item has in one index after the plan, where that is not what it has now. */
export interface Move {
  index: IndexAtRisk;
  /** The item's place among the plan's lines. */
  turn: number;
  identity: string;
  row: number | null;
  /** The staged fields that it writes. */
  written: string[];
  /** The same for all items with the same value. Null if the item leaves the index. */
  value: number | null;
  /** A row has that value now. */
  taken: boolean;
  /** That row's identity, if it is an item of the same supplier. */
  holder: string | null;
}

const STAGED = 'pg_temp.feedwright_unique_writes';
const COPY_CHARACTERS_MIN = 2 ** 19;
const DATA_EXCEPTION = '22';

/** A plan's writes to the fields of unique indexes. PostgreSQL compares them, since only it knows what is equal there. */
export class StagedWrites {
  private readonly fields: string[];
  private readonly stagesNewItems: boolean;
  /** Deletions are written first, so these rows are in nobody's way. */
  private readonly deleted = new Set<string | null>();
  /** By stored identity. */
  private readonly newIdentities = new Map<string | null, string>();
  private turns = 0;
  private unsent = '';
  private exists = false;

  constructor(
    private readonly context: PlanContext,
    private readonly indexes: IndexAtRisk[],
    private readonly cleared: string[],
  ) {
    this.fields = [...new Set(indexes.flatMap(({ fields }) => fields))];
    this.stagesNewItems = indexes.some(({ judgesNewItems }) => judgesNewItems);
  }

  async add(changes: Change[]): Promise<void> {
    const { model } = this.context.scope.table;
    for (const change of changes) {
      if (change.renamedTo) {
        this.newIdentities.set(model.identityOf(change.key), model.identityOf(change.renamedTo));
        continue;
      }
      if (change.deleted) {
        this.deleted.add(model.identityOf(change.key));
        continue;
      }
      const isNew = change.kind === 'added';
      if (isNew && !this.stagesNewItems) continue;
      const values = this.fields.map((field) => this.writtenValue(change, field));
      if (!isNew && values.every((value) => value === undefined)) continue;
      this.unsent += `${encodeLine([
        String(this.turns++),
        model.identityOf(change.key),
        change.renamed ? model.identityOf(change.renamed.from) : null,
        change.row === null ? null : String(change.row),
        String(isNew),
        values.map((value) => (value === undefined ? '0' : '1')).join(''),
        ...values.map((value) => value ?? null),
      ])}\n`;
    }
    if (this.unsent.length >= COPY_CHARACTERS_MIN) await this.send();
  }

  /** Leaves out the new items that meet nothing, so that a first load gives next to none. */
  async moves(): Promise<Move[]> {
    if (this.turns === 0) return [];
    const { tx } = this.context;
    await this.send();
    const moves: Move[] = [];
    for (const index of this.indexes) {
      await tx.run('SAVEPOINT unjudged');
      try {
        for (const { writes, ...move } of await tx.rows<Omit<Move, 'index' | 'written'> & { writes: string }>(
          this.movesSql(index),
        ))
          moves.push({ ...move, index, written: this.fields.filter((_, place) => writes[place] === '1') });
      } catch (error) {
        // The index's expression fails on a value. So will the write, and the applier then finds the row.
        if (!sqlStateOf(error)?.startsWith(DATA_EXCEPTION)) throw error;
        await tx.run('ROLLBACK TO unjudged');
      }
      await tx.run('RELEASE unjudged');
    }
    await tx.run(`DROP TABLE ${STAGED}`);
    for (const { identity, holder } of moves)
      if (holder !== null && this.deleted.has(holder)) this.context.commitTogether?.(identity, holder);
    return moves.map((move) =>
      this.deleted.has(move.holder)
        ? { ...move, taken: false, holder: null }
        : { ...move, holder: this.newIdentities.get(move.holder) ?? move.holder },
    );
  }

  private writtenValue(change: Change, name: string): Value | undefined {
    const { kind, key, fields } = change;
    if (name === ACTIVE) {
      if (kind === 'deactivated') return 'false';
      return kind === 'added' || kind === 'reactivated' ? 'true' : undefined;
    }
    const part = this.context.scope.table.definition.key.indexOf(name);
    if (part >= 0)
      return kind === 'added' || (renamedItselfFrom(change) ?? key)[part] !== key[part]
        ? key[part]
        : undefined;
    return fields.find(({ field, effect, follows }) => field === name && effect === 'written' && !follows)
      ?.new;
  }

  private async send(): Promise<void> {
    const { tx } = this.context;
    const values = this.fields.map((_, place) => `v${place} text`).join(', ');
    if (!this.exists)
      await tx.run(
        `CREATE TABLE ${STAGED} (turn integer, identity text, former text, file_row integer, is_new boolean, writes text, ${values})`,
      );
    this.exists = true;
    await tx.copyIn(`COPY ${STAGED} FROM STDIN`, [this.unsent]);
    this.unsent = '';
  }

  private writesSql(field: string): string {
    return `substr(s.writes, ${this.fields.indexOf(field) + 1}, 1) = '1'`;
  }

  private valueSql(field: string): string {
    return `s.v${this.fields.indexOf(field)}`;
  }

  /** What a column holds after the staged write `s`, where `kept` is the row before it. */
  private futureSql(shape: ColumnShape): string {
    const { table, supplier } = this.context.scope;
    const quoted = quoteName(shape.name);
    const fixed = table.scopeColumns(supplier).find((column) => column.quoted === quoted);
    if (fixed) return `${quoteText(fixed.value)}::${shape.type}`;
    if (shape.name === bindingOf(table.catalog).activeColumn)
      return `coalesce(${this.valueSql(ACTIVE)}::boolean, kept.${quoted})`;
    const column = table.columns.find((candidate) => candidate.shape.name === shape.name);
    const written = column
      ? `WHEN ${this.writesSql(column.name)} THEN ${column.write(this.valueSql(column.name), supplier)}`
      : '';
    const fallback = column && this.cleared.includes(column.name) ? undefined : constantDefault(shape);
    return `CASE ${written} WHEN s.is_new THEN (${fallback ?? 'NULL'})::${shape.type} ELSE kept.${quoted} END`;
  }

  private movesSql(index: IndexAtRisk): string {
    const { table, supplier } = this.context.scope;
    const { parts, predicate, nullsAreEqual } = index;
    const shapes = table.shape.columns.filter(({ name }) => index.columns.includes(name));
    const kept = shapes.map(({ name }) => `t.${quoteName(name)}`);
    // A row that the plan adds to a lookup table or as a parent has no id yet, so items are compared with each other by its key.
    const compared = parts.map(({ sql, column: name }, place) => {
      const column = table.columns.find(
        ({ shape, lookup, parentKeyShape }) => (lookup ?? parentKeyShape) && shape.name === name,
      );
      if (!column) return sql;
      kept.push(`${column.read} AS feedwright_key${place}`);
      return `(CASE WHEN ${this.writesSql(column.name)} THEN ${this.valueSql(column.name)} ELSE kept.feedwright_key${place} END)`;
    });
    const isIndexed = [
      `(${predicate})`,
      ...(nullsAreEqual ? [] : compared.map((sql) => `${sql} IS NOT NULL`)),
    ];
    const isEqual = parts.map(({ sql }, place) =>
      nullsAreEqual
        ? `(${sql} = future.p${place} OR ${sql} IS NULL AND future.c${place} IS NULL)`
        : `${sql} = future.p${place}`,
    );
    const touches = index.fields.map((field) => this.writesSql(field)).join(' OR ');
    // The index's own SQL names columns without a table, so it reads the nearest `t`.
    return `
      SELECT turn, identity, file_row AS row, writes, CASE WHEN indexed THEN first END AS value, taken IS TRUE AS taken, holder
      FROM (
        SELECT s.turn, s.identity, s.former, s.file_row, s.is_new, s.writes, future.indexed, present.taken, present.holder,
          min(s.turn) OVER same AS first, count(*) OVER same AS sharers
        FROM ${STAGED} s
        LEFT JOIN LATERAL (
          SELECT ${kept.join(', ')} ${table.probe(supplier, '(CASE WHEN NOT s.is_new THEN coalesce(s.former, s.identity) END)')}) AS kept ON true
        LEFT JOIN LATERAL (
          SELECT true AS indexed, ${parts.map(({ sql }, place) => `${sql} AS p${place}, ${compared[place]} AS c${place}`).join(', ')}
          FROM (SELECT ${shapes.map((shape) => `${this.futureSql(shape)} AS ${quoteName(shape.name)}`).join(', ')} OFFSET 0) AS t
          WHERE ${isIndexed.join(' AND ')} OFFSET 0) AS future ON true
        LEFT JOIN LATERAL (
          SELECT true AS taken, CASE WHEN ${table.inScope(supplier)} THEN ${table.identity} END AS holder
          FROM ${table.name} t WHERE future.indexed AND (${predicate}) AND ${isEqual.join(' AND ')} LIMIT 1) AS present ON true
        WHERE CASE WHEN s.is_new THEN ${index.judgesNewItems} ELSE ${touches} END
        WINDOW same AS (PARTITION BY future.indexed, ${parts.map((_, place) => `future.c${place}`).join(', ')})
      ) AS judged
      WHERE (is_new OR holder IS DISTINCT FROM coalesce(former, identity) COLLATE "C") AND (NOT is_new OR taken OR indexed AND sharers > 1)
      ORDER BY turn`;
  }
}
