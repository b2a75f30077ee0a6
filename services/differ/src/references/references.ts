import {
  loadCatalog,
  lookUpItems,
  openTable,
  readScope,
  renamedItselfFrom,
  sha256Of,
  type Change,
  type FieldColumn,
  type Scope,
} from '@feedwright/catalog';
import { isGivenUp, type PlanContext, type Proposal } from '../proposal';
import { NewLookupRows } from './new-lookup-rows';
import { parentFinder } from './parents';
import { referredRejecter } from './referred-items';
import { findBrokenLinks, noMatch, severalMatches, writtenTarget } from './self-references';

export interface ReferenceCheck {
  checks: string[];
  /** The items that are rejected for a reference within their own catalog. */
  brokenLinks: string[];
  /** One for each field that adds rows to its lookup table. */
  creators: NewLookupRows[];
  /** Gives the changes back, with those whose reference does not resolve turned into rejections. */
  rejectUnresolved(changes: Change[]): Promise<Change[]>;
}

/** How many rows have each of these keys. Those with none may be left out. */
type CountMatches = (keys: string[]) => Promise<[key: string, matches: number][]>;

/** Only a reference that is written is resolved, so an unchanged record costs nothing. */
export async function checkReferences(context: PlanContext, proposal: Proposal): Promise<ReferenceCheck> {
  const { table } = context.scope;
  const columns = table.columns.filter(
    ({ name, field }) => field.type === 'reference' && (proposal.fields?.includes(name) ?? true),
  );
  const own = columns.filter((column) => targetOf(column) === table.catalog.name && !column.lookup);
  const others: ((changes: Change[]) => Promise<Change[]>)[] = table.family.parent
    ? [referredRejecter(context)]
    : [];
  const creators: NewLookupRows[] = [];
  for (const column of columns.filter((candidate) => !own.includes(candidate))) {
    if (column.lookup?.creates) {
      const creator = new NewLookupRows(context, column.name, column.lookup);
      creators.push(creator);
      others.push((changes) => creator.resolve(changes));
      continue;
    }
    others.push(rejecter(column, table.definition.key, await matcherFor(context, column)));
  }

  async function rejectOthers(changes: Change[]): Promise<Change[]> {
    for (const reject of others) changes = await reject(changes);
    return changes;
  }
  async function* otherwiseFinal(): AsyncIterable<Change[]> {
    for await (const piece of proposal.changes()) if (Array.isArray(piece)) yield await rejectOthers(piece);
  }
  const broken =
    own.length > 0
      ? await findBrokenLinks(
          context,
          own.map(({ name }) => name),
          otherwiseFinal(),
        )
      : undefined;

  return {
    checks: columns.map((column) => `Resolved each new value of ${column.name} in ${targetOf(column)}.`),
    brokenLinks: [...(broken?.keys() ?? [])],
    creators,
    async rejectUnresolved(changes) {
      const checked = await rejectOthers(changes);
      return broken
        ? checked.map((change) =>
            change.renamedTo ? change : (broken.get(table.model.identityOf(change.key)) ?? change),
          )
        : checked;
    },
  };
}

function targetOf({ field }: FieldColumn): string {
  if (field.type !== 'reference') return '';
  return typeof field.to === 'string' ? field.to : field.to.table;
}

async function matcherFor(context: PlanContext, column: FieldColumn): Promise<CountMatches> {
  const { tx, scope } = context;
  const findParents = column.name === scope.table.definition.belongsTo && (await parentFinder(context));
  if (findParents) return async (keys) => (await findParents(keys)).map((key) => [key, 1]);
  const { lookup } = column;
  if (lookup) {
    return (keys) =>
      tx.tuples(
        `SELECT ${lookup.match}, count(*)::integer FROM ${lookup.from} AND ${lookup.match} = ANY ($1) GROUP BY 1`,
        [keys],
      );
  }
  const target = await openTable(tx, await loadCatalog(tx, scope.table.catalog.tenant, targetOf(column)));
  const suppliers = await tx.tuples<[string]>(
    `SELECT DISTINCT ${target.supplier} COLLATE "C" FROM ${target.name} t WHERE ${target.inScope()}`,
  );
  const scopes: Scope[] = [];
  for (const [supplier] of suppliers) scopes.push(await readScope(tx, target, supplier));
  const own = scopes.find(({ supplier }) => supplier === scope.supplier);
  const others = scopes.filter((other) => other !== own);

  async function keysIn(holder: Scope, keys: string[]): Promise<string[]> {
    const items = await lookUpItems(
      tx,
      holder,
      keys.map((key) => target.model.identityOf([key])),
      [],
    );
    return keys.filter((_, place) => items[place]?.values);
  }
  // The supplier's own item wins; among other suppliers' items there must be just one.
  return async (keys) => {
    const added = keys.filter((key) => context.adds?.(target.catalog.name, target.model.identityOf([key])));
    const kept = keys.filter(
      (key) => !isGivenUp(context, target.catalog.name, target.model.identityOf([key])),
    );
    const matches = new Map([...added, ...(own ? await keysIn(own, kept) : [])].map((key) => [key, 1]));
    const rest = keys.filter((key) => !matches.has(key));
    for (const other of rest.length > 0 ? others : [])
      for (const key of await keysIn(other, rest)) matches.set(key, (matches.get(key) ?? 0) + 1);
    return [...matches];
  };
}

function rejecter(
  column: FieldColumn,
  keyFields: string[],
  countMatches: CountMatches,
): (changes: Change[]) => Promise<Change[]> {
  const field = column.name;
  const place = keyFields.indexOf(field);
  // A key field is written with a new item or a rename, and is not among a change's fields.
  const referredBy = (change: Change): string | null | undefined =>
    place >= 0 && (change.kind === 'added' || renamedItselfFrom(change))
      ? change.key[place]
      : writtenTarget(change, field);
  const known = new Map<string, number>();
  return async (changes) => {
    const unknown = [...new Set(changes.flatMap((change) => referredBy(change) ?? []))].filter(
      (key) => !known.has(key),
    );
    for (const key of unknown) known.set(key, 0);
    if (unknown.length > 0) for (const [key, matches] of await countMatches(unknown)) known.set(key, matches);

    return changes.map((change) => {
      const key = referredBy(change) ?? undefined;
      if (key === undefined || known.get(key) === 1) return change;
      if (known.get(key) === 0) return noMatch(change, field, key, targetOf(column));
      return severalMatches(change, field, key, targetOf(column), known.get(key) ?? 0);
    });
  };
}

/** No trigger watches lookup tables, so their content is the only sign that they changed. */
export async function hashLookups({ tx, scope }: PlanContext, fields: readonly string[]): Promise<string> {
  const sums: unknown[] = [];
  for (const { lookup } of fields.map((name) => scope.table.column(name))) {
    if (lookup)
      sums.push(
        await tx.one(
          `SELECT sum(hashtextextended(${lookup.id}::text || ' ' || ${lookup.match}, 0)) FROM ${lookup.from}`,
        ),
      );
  }
  return sums.length > 0 ? sha256Of(sums) : '';
}
