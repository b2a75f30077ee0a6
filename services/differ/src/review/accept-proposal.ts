import {
  ACTIVE,
  inBatches,
  reviewEntriesOf,
  type Change,
  type ItemEdit,
  type ReviewFamily,
  type Wish,
} from '@feedwright/catalog';
import type { FeedDefinition, FieldChange } from '@feedwright/contracts';
import { keyInWords } from '@feedwright/words';
import { editItems } from '../edit-items';
import { rejection, type PlanContext, type Proposal } from '../proposal';
import { grant } from './wishes';

export interface Acceptance {
  feed: string;
  /** Of the feed, as it fills this catalog. */
  definition?: FeedDefinition;
  families: ReviewFamily[];
}

/** Gives items of the review list the supplier's values. Like an undo, it leaves a field that was written since. */
export async function proposeAcceptance(
  context: PlanContext,
  { feed, definition, families }: Acceptance,
): Promise<Proposal> {
  const { tx, scope } = context;
  const { model, catalog } = scope.table;
  const named = new Set(families.map(({ root, family }) => `${root} ${family}`));
  const entries = (await reviewEntriesOf(tx, { tenant: catalog.tenant, feed }, scope.id)).filter(
    ({ root, family, status }) => status !== 'accepted' && named.has(`${root} ${family}`),
  );
  const wishes = entries.map(({ wish }) => ({
    ...wish,
    fields: wish.fields
      .filter(({ field }) => field === ACTIVE || model.indexOf(field) >= 0)
      .map((wanted) => ({
        ...wanted,
        old: model.current(wanted.field, wanted.old),
        new: model.current(wanted.field, wanted.new),
      })),
  }));

  function accept(edit: ItemEdit, wish: Wish): Change | undefined {
    const { key, kind } = wish;
    const { values, version, notes } = edit.stored;
    if (!values && kind !== 'added') {
      const gone = { field: ACTIVE, effect: 'skipped', old: null, new: 'true' } as const;
      const fields = kind === 'deactivated' || kind === 'missing' ? [] : [gone];
      return { key, kind: 'unchanged', row: null, version, fields, published: [] };
    }
    const writtenSince = ({ field, old, new: wanted }: FieldChange): boolean =>
      !notes?.overrides?.[field] && ![old, wanted].includes(edit.valueOf(field));
    grant(edit, wish, writtenSince);
    const lacking = values ? undefined : model.mandatory.find((field) => edit.valueOf(field) === null);
    if (lacking === undefined) return undefined;
    const message = `${keyInWords(key)} is new, and a new item needs ${lacking}.`;
    return rejection({ key, row: null }, 'item.incomplete', message, { field: lacking });
  }

  return {
    basis: scope.table.basis,
    cleared: Object.entries(definition?.columns ?? {}).flatMap(([field, { onEmpty }]) =>
      onEmpty === 'clear' ? field : [],
    ),
    deletes: definition?.missing.delete,
    strict: true,
    settled: entries.map(({ identity }) => identity),
    checks: ['Compared with the stored items, and with their values when they were set aside.'],
    async *changes() {
      for (const batch of inBatches(wishes)) yield await editItems(context, batch, accept);
    },
  };
}
