import {
  feedColumns,
  fieldOfColumn,
  OFFER_SUPPLIER,
  type CatalogDefinition,
  type ColumnRules,
  type FeedDefinition,
  type FeedSpec,
  type Field,
  type InputRules,
  type Problem,
  type Value,
} from '@feedwright/contracts';
import {
  AS_TYPED,
  columnReader,
  compileExpression,
  ExpressionMistake,
  lookupOf,
  pointAt,
  protectApostrophe,
  valueTypeOf,
  type Expression,
  type Named,
  type ValueType,
} from '@feedwright/values';

type Spec = Omit<FeedSpec, 'basis'>;

/** The values of `OfferRules.fields`, the supplier, and then whatever the steps work out. */
export type Offer = Value[];

/** Works out one value of an offer. */
export interface Step {
  name: string;
  place: number;
  run(offer: Offer): Value | Problem;
}

/** A place in an offer whose values can be put in order. */
export interface Ranked {
  place: number;
  isNumber: boolean;
}

/** A value of the product that need not come from the winning offer. */
export interface OwnChoice extends Ranked {
  name: string;
  order: Ranked[];
  combine: ColumnRules['combine'];
}

/** How a feed reads offers and chooses among them. */
export interface OfferRules {
  /** The source's fields that are read, its key first. */
  fields: string[];
  width: number;
  /** The product's key. In a GTIN, leading zeros mean nothing. */
  key: { place: number; isGtin: boolean }[];
  keySteps: Step[];
  /** The places of the `fields` that they read. */
  keyReads: number[];
  /** `steps` give what it reads. It judges each offer, unless it reads a combined value. */
  where?: { condition: Expression; steps: Step[]; ofProduct: boolean };
  /** All else that choosing needs. */
  steps: Step[];
  order: Ranked[];
  own: OwnChoice[];
  /** Where the cell of each column is that a merge's file has. */
  cells: Map<string, number>;
  mistakes: { path: string[]; message: string }[];
}

const TEXT: Field = { type: 'text', owner: 'supplier' };
const RESHAPING = ['value', 'emptyValues', 'map', 'extract', 'split', 'pad', 'percent'] as const;

const inputType = ({ type }: Field): InputRules['type'] =>
  type === 'enum' || type === 'reference' || type === 'gtin' || type === 'list' ? 'text' : type;

const columnsOf = ({ columns, inputs }: FeedDefinition): ColumnRules[] =>
  Object.values({ ...columns, ...inputs });

/** A computed column may name an offer's field with no input for it, unless the product has such a field too. */
export function withOfferInputs<Own extends Spec>(spec: Own, source: CatalogDefinition): Own {
  const { feed, catalog } = spec;
  const computations = columnsOf(feed)
    .map(({ compute }) => compute)
    .join(' ');
  const implied = Object.entries({ ...source.fields, [OFFER_SUPPLIER]: TEXT })
    .filter(([name]) => computations.includes(name) && !Object.hasOwn(catalog.fields, name))
    .map(([name, field]): [string, InputRules] => [name, { type: inputType(field) }]);
  return { ...spec, feed: { ...feed, inputs: { ...Object.fromEntries(implied), ...feed.inputs } } };
}

/** True for a column whose value is final once the offers are merged. The parser applies the rules of the others. */
export const isSettled = ({ catalog }: Spec, name: string, { prefer, combine }: ColumnRules): boolean =>
  catalog.key.includes(name) || prefer !== undefined || combine !== undefined;

/** Give it a spec from `withOfferInputs`. Rules with mistakes must not be used. */
export function compileOffers(spec: Spec, source: CatalogDefinition): OfferRules {
  const { feed, catalog } = spec;
  const columns = new Map(feedColumns(spec));
  const mistakes: OfferRules['mistakes'] = [];
  const pathOf = (name: string): string[] => [name in catalog.fields ? 'columns' : 'inputs', name];
  const fields = fieldsRead(spec, source);
  const offered = new Map<string, Named>(
    [...fields, OFFER_SUPPLIER].map((name, place) => [name, { field: source.fields[name] ?? TEXT, place }]),
  );
  let width = offered.size;

  // A column hides the offer's field of the same name. If it only passes a field on, it takes no place of its own.
  const names = new Map(offered);
  const origins = new Map<string, Named>();
  for (const [name, rules] of columns) {
    const { from = [name] } = rules;
    const origin = from.map((header) => offered.get(header)).find(Boolean);
    const field = fieldOfColumn(spec, name);
    if (rules.compute === undefined && rules.value === undefined) {
      const message = `The offers have no field "${from.join('" or "')}". They have ${Object.keys(source.fields).join(', ')} and ${OFFER_SUPPLIER}.`;
      if (origin) origins.set(name, origin);
      else mistakes.push({ path: pathOf(name), message });
    }
    const passesOn =
      origins.has(name) && !isSettled(spec, name, rules) && !rules.round && !converts(field, rules, origin);
    names.set(name, { field, place: passesOn && origin ? origin.place : width++ });
  }
  const placeOf = (name: string): number => names.get(name)?.place ?? -1;

  const lookups = new Map(Object.entries(spec.lookups ?? {}).map(([name, own]) => [name, lookupOf(own)]));
  function compile(path: string[], text: string, wanted?: ValueType): Expression | undefined {
    try {
      return compileExpression(text, { names, lookups }, wanted);
    } catch (error) {
      if (!(error instanceof ExpressionMistake)) throw error;
      return void mistakes.push({ path, message: pointAt(text, error) });
    }
  }

  const reads = new Set<number>();
  /** The steps for these names and all that they depend on, other than those in `done`, which gains them. */
  function stepsFor(wanted: readonly string[], done: Set<string>): Step[] {
    return wanted.flatMap((name) => {
      const rules = columns.get(name);
      reads.add(origins.get(name)?.place ?? placeOf(name));
      if (!rules || done.has(name) || placeOf(name) < offered.size) return [];
      done.add(name);
      const formula =
        rules.compute === undefined ? undefined : compile([...pathOf(name), 'compute'], rules.compute);
      const run = valueReader(spec, name, rules, formula ?? origins.get(name));
      return [...stepsFor(formula?.names ?? [], done), { name, place: placeOf(name), run }];
    });
  }

  const done = new Set<string>();
  const keySteps = stepsFor(catalog.key, done);
  const keyReads = [...reads].filter((place) => place >= 0 && place < fields.length);
  const condition = feed.where === undefined ? undefined : compile(['where'], feed.where, 'boolean');
  const whereSteps = stepsFor(condition?.names ?? [], done);
  const ofProduct = whereSteps.some(({ name }) => columns.get(name)?.combine);

  const steps = ofProduct ? [...whereSteps] : [];
  function orderOf(path: string[], texts: readonly string[] = []): Ranked[] {
    return texts.flatMap((text) => {
      const rank = compile([...path, 'prefer'], text);
      if (!rank) return [];
      steps.push(...stepsFor(rank.names, done));
      const place = width++;
      steps.push({ name: 'prefer', place, run: rank.evaluate });
      return { place, isNumber: rank.type === 'number' };
    });
  }
  const order = orderOf([], feed.prefer);
  const own = [...columns].flatMap(([name, { prefer, combine }]): OwnChoice[] => {
    if (!prefer && !combine) return [];
    steps.push(...stepsFor([name], done));
    const isNumber = valueTypeOf(fieldOfColumn(spec, name)) === 'number';
    return [{ name, place: placeOf(name), isNumber, combine, order: orderOf(pathOf(name), prefer) }];
  });

  const cells = new Map<string, number>();
  for (const [name, rules] of columns) {
    const place = isSettled(spec, name, rules) ? placeOf(name) : origins.get(name)?.place;
    if (place !== undefined) cells.set(name, place);
  }
  const key = catalog.key.map((name) => ({
    place: placeOf(name),
    isGtin: [names.get(name), origins.get(name)].some((named) => named?.field.type === 'gtin'),
  }));
  const where = condition && { condition, steps: whereSteps, ofProduct };
  return { fields, width, key, keySteps, keyReads, where, steps, order, own, cells, mistakes };
}

/** A name that merely occurs inside an expression's text is read for nothing, which does no harm. */
function fieldsRead(spec: Spec, source: CatalogDefinition): string[] {
  const columns = feedColumns(spec);
  const headers = columns.flatMap(([name, { from = [name], compute }]) => (compute ? [] : from));
  const expressions = [spec.feed, ...columnsOf(spec.feed)].flatMap((rules) => [
    rules.prefer,
    'where' in rules ? rules.where : 'compute' in rules ? rules.compute : '',
  ]);
  const text = expressions.flat().join(' ');
  const used = Object.keys(source.fields).filter((name) => headers.includes(name) || text.includes(name));
  return [...new Set([...source.key, ...used])];
}

function converts(field: Field, rules: ColumnRules, origin: Named | Expression | undefined): boolean {
  const type = origin && ('field' in origin ? valueTypeOf(origin.field) : origin.type);
  return type !== valueTypeOf(field) || RESHAPING.some((setting) => rules[setting] !== undefined);
}

/** A value is checked only where it must be converted, since an offer that loses need not fit the product's field. */
function valueReader(
  spec: Spec,
  name: string,
  rules: ColumnRules,
  origin: Named | Expression | undefined,
): Step['run'] {
  const given: Step['run'] =
    origin && 'evaluate' in origin ? origin.evaluate : (offer) => offer[origin?.place ?? -1] ?? null;
  const key = spec.catalog.key.includes(name);
  const own = fieldOfColumn(spec, name);
  const round = key || !isSettled(spec, name, rules) ? rules.round : undefined;
  if (rules.combine === 'count')
    return (offer) => {
      const value = given(offer);
      return value === null ? '0' : typeof value === 'string' ? '1' : value;
    };
  // Plain SQL can store NaN, which a sum must not meet.
  if (!key && !round && rules.combine !== 'sum' && !converts(own, rules, origin)) return given;

  const isPart = !key && !round && valueTypeOf(own) === 'number';
  const field: Field = isPart ? { type: 'decimal', owner: own.owner } : { ...own, required: false };
  const notation = { ...AS_TYPED, key, round, percent: rules.percent, timeZone: spec.feed.file.timeZone };
  const read = columnReader(field, { ...rules, onEmpty: undefined }, notation);
  return (offer) => {
    const value = given(offer) ?? '';
    return typeof value === 'string' ? read(protectApostrophe(value)) : value;
  };
}
