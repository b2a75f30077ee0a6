import {
  ABSENT,
  ACTIVE,
  altersItem,
  findFeed,
  readChanges,
  runsOfImport,
  runsSince,
  TouchedFields,
  type Change,
  type ItemEdit,
  type ItemModel,
} from '@feedwright/catalog';
import { mapAhead } from '@feedwright/runtime';
import { editItems } from './edit-items';
import { FeedRules } from './file/feed-rules';
import type { PlanContext, Proposal } from './proposal';

/** Reverses what an import committed, field by field, wherever nobody has written since. */
export async function proposeUndo(
  context: PlanContext,
  undone: { id: string; feed: string | null },
): Promise<Proposal> {
  const { tx, scope } = context;
  const { model, catalog } = scope.table;
  const runs = await runsOfImport(tx, undone.id);
  const [first] = runs;
  const later = first ? await runsSince(tx, scope.id, first.revision, first.id) : [];
  const touched = await new TouchedFields(model).addRuns(
    tx,
    later.filter(({ importId }) => importId !== undone.id),
  );

  // Without an active column, only the feed's `missing.set` takes an item off sale.
  const feed =
    model.hasActiveColumn || undone.feed === null
      ? undefined
      : await findFeed(tx, catalog.tenant, undone.feed);
  const rules = feed && new FeedRules(model, feed.definition, []);
  const takeBack = (edit: ItemEdit): void => (rules ? rules.deactivate(edit) : edit.setActive(false));
  const undo = (edit: ItemEdit, change: Change): Change | undefined =>
    reverse(model, edit, change, (field) => touched.has(model.identityOf(change.key), field), takeBack);

  return {
    basis: scope.table.basis,
    strict: false,
    checks: ['Compared with the stored items, and with every write since the import.'],
    async *changes() {
      // An import that was planned again halfway can have two lines for an item; the later one counts.
      const seen = new Set(runs.map(({ id }) => id)).size > 1 ? new Set<string>() : undefined;
      const isFirstSight = ({ key }: Change): boolean =>
        !seen || seen.size < seen.add(model.identityOf(key)).size;
      function undoAll(all: Change[]): Promise<Change[]> {
        const changes = all.filter(altersItem).filter(isFirstSight);
        // Taking back a new item needs none of its values.
        const needed = changes.every(({ kind }) => kind === 'added') && !rules ? [] : undefined;
        return editItems(context, changes, undo, needed);
      }
      for (const [place, run] of (seen ? runs.toReversed() : runs).entries()) {
        yield* mapAhead(readChanges(tx, run, run), undoAll, 1);
        context.onProgress(place / runs.length);
      }
    },
  };
}

function reverse(
  model: ItemModel,
  edit: ItemEdit,
  { key, kind, fields, notes }: Change,
  writtenSince: (field: string) => boolean,
  takeBack: (edit: ItemEdit) => void,
): Change | undefined {
  const { stored } = edit;
  const wasActive = kind === 'deactivated';
  if (!stored.values) {
    const gone = { field: ACTIVE, effect: 'skipped', old: null, new: String(wasActive) } as const;
    return { key, kind: 'unchanged', row: null, version: stored.version, fields: [gone], published: [] };
  }

  if (kind === 'added' || kind === 'reactivated' || kind === 'deactivated') {
    if (writtenSince(ACTIVE)) edit.skip(ACTIVE, String(stored.active), String(wasActive));
    else if (kind === 'added') takeBack(edit);
    else edit.setActive(wasActive);
  }
  if (kind === 'added') return undefined;

  const earlier = notes ? notes[0] : stored.notes;
  for (const { field, effect, override, ...values } of fields) {
    if (model.indexOf(field) < 0 || effect === 'skipped' || (effect === 'kept' && !override)) continue;
    const [old, written] = [model.current(field, values.old), model.current(field, values.new)];
    // The second test catches a write that no trigger saw.
    const moved = writtenSince(field) || edit.valueOf(field) !== (effect === 'written' ? written : old);
    if (moved) edit.skip(field, edit.valueOf(field), old);
    else edit.restore(field, old, earlier);
  }
  if (notes && notes[0]?.absent !== notes[1]?.absent && !writtenSince(ABSENT) && !writtenSince(ACTIVE)) {
    edit.setAbsent(notes[0]?.absent ?? 0);
  }
  return undefined;
}
