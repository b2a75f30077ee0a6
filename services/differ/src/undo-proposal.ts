import {
  altersItem,
  findFeedOf,
  keepsValue,
  readChanges,
  runsOfImport,
  runsSince,
  withoutNewValues,
  type Change,
  type ItemEdit,
} from '@feedwright/catalog';
import { mapAhead } from '@feedwright/runtime';
import { editItems } from './edit-items';
import { FeedRules } from './file/feed-rules';
import type { PlanContext, Proposal } from './proposal';
import { LaterWrites } from './renames/later-writes';
import { ReferencesSince } from './renames/references-since';
import { RenamesBack } from './renames/undo-renames';
import { reverse } from './reverse';

/** Reverses what an import committed, field by field, wherever nobody has written since. */
export async function proposeUndo(
  context: PlanContext,
  undone: { id: string; feed: string | null },
): Promise<Proposal> {
  const { tx, scope } = context;
  const { model, catalog } = scope.table;
  const runs = await runsOfImport(tx, undone.id, scope.id);
  const [first] = runs;
  const later = first ? await runsSince(tx, scope.id, first.revision, first.id) : [];
  const touched = await new LaterWrites(model).addRuns(
    tx,
    later.filter(({ importId }) => importId !== undone.id),
  );

  // Without an active column, only the feed's `missing.set` takes an item off sale.
  const feed =
    model.hasActiveColumn || undone.feed === null ? undefined : await findFeedOf(tx, catalog, undone.feed);
  const rules = feed && new FeedRules(model, feed, []);
  const deletes = first?.layout.deletes;
  function takeBack(edit: ItemEdit): void {
    if (deletes) edit.delete();
    else if (rules) rules.deactivate(edit);
    else edit.setActive(false);
  }
  // A deleted row comes back as it was, but for what PostgreSQL generates and for fields that it did not know.
  const restored = scope.table.columns.filter(
    ({ name, shape }) => !shape.computed && first?.layout.types[name],
  );
  const cleared = scope.table.family.parent && restored.map(({ name }) => name);
  function fits(name: string, value: string): boolean {
    const field = catalog.definition.fields[name];
    const mayBeNarrower = field?.type === 'decimal' && !catalog.definition.table;
    return !field || (field.type === first?.layout.types[name] && !mayBeNarrower) || keepsValue(field, value);
  }
  const undo = (edit: ItemEdit, change: Change): Change | undefined =>
    reverse(model, edit, change, (field) => touched.has(change.key, field), takeBack, fits);
  const back = await RenamesBack.find(context, runs, touched, await ReferencesSince.read(context, undone.id));

  return {
    basis: scope.table.basis,
    // Its only new items are deleted ones that it brings back.
    ...(cleared && { fields: cleared, cleared, deletes: true }),
    strict: false,
    checks: ['Compared with the stored items, and with every write since the import.'],
    renames: back.renames,
    async *changes() {
      yield* back.changes(undo);
      // An import that was planned again halfway can have two lines for an item; the later one counts.
      const seen = new Set(runs.map(({ id }) => id)).size > 1 ? new Set<string>() : undefined;
      const isFirstSight = ({ key }: Change): boolean =>
        !seen || seen.size < seen.add(model.identityOf(key)).size;
      function undoAll(all: Change[]): Promise<Change[]> {
        const changes = back
          .updated(all)
          .filter((change) => altersItem(change) && !back.covers(change))
          .filter(isFirstSight);
        // Taking back a new item needs none of its values.
        const needed = changes.every(({ kind }) => kind === 'added') && !rules && !deletes ? [] : undefined;
        return editItems(
          context,
          changes.map((change) => ({ key: back.keyOf(change), change })),
          (edit, { change }) => undo(edit, change),
          needed,
        );
      }
      for (const [place, run] of (seen ? runs.toReversed() : runs).entries()) {
        const lines = { ...run, layout: withoutNewValues(run.layout) };
        yield* mapAhead(readChanges(tx, lines, run), undoAll, 1);
        context.onProgress(place / runs.length);
      }
    },
  };
}
