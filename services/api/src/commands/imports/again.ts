import { may } from '@feedwright/access';
import { readJson, unlessUnreadable } from '@feedwright/blobs';
import { loadFeedSpec } from '@feedwright/catalog';
import {
  feedColumns,
  fieldOfPart,
  Refusal,
  splitField,
  type Correction,
  type FeedSpec,
  type ImportView,
} from '@feedwright/contracts';
import { holdOpenFeed, receive, withNewImport } from '@feedwright/intake';
import { append, executeIn, isEarly, readImport, type ImportState } from '@feedwright/journal';
import { misplacedCorrection, readReport } from '@feedwright/reading';
import { readAsInFile, type Interpretation } from '@feedwright/values';
import { command, type Context } from '../command';
import { saveMapEntries, type MapEntry } from '../definitions/value-map';
import { findImport, suppliedFile } from './find';
import { sliceOf } from './offset';
import { viewImport } from './view';

async function correctionsOf({ blobs }: Context, { source }: ImportState): Promise<Correction[]> {
  return source.kind === 'file' && source.corrections
    ? readJson<Correction[]>(blobs, source.corrections)
    : [];
}

export const listCorrections = command(
  'GET /v1/imports/{id}/corrections',
  async (context, { id, after, limit }) =>
    sliceOf(await correctionsOf(context, await findImport(context, id)), after, limit),
);

export const rereadImport = command('POST /v1/imports/{id}/reread', async (context, { id }) => {
  const state = await findImport(context, id);
  return importAgain(context, state, await correctionsOf(context, state));
});

export const correctImport = command('POST /v1/imports/{id}/corrections', async (context, input) => {
  const { database, blobs, caller } = context;
  const state = await findImport(context, input.id);
  const { id, source } = state;
  if (source.kind !== 'file')
    throw new Refusal('import.wrong_status', `Import ${id} has no file to correct.`);
  if (source.merge)
    throw new Refusal('request.invalid', `Import ${id} merges offers. Correct the offer itself.`);

  const earlier = await correctionsOf(context, state);
  const withdrawn = new Set(input.withdraw);
  const unknown = input.withdraw.find((place) => place > earlier.length);
  if (unknown) throw new Refusal('request.invalid', `Import ${id} has no correction number ${unknown}.`);
  if (withdrawn.size + input.corrections.length === 0)
    throw new Refusal('request.invalid', 'Give a correction, or withdraw one.');

  const added = input.corrections.map((fix): Correction =>
    fix.kind === 'alike' ? { kind: fix.kind, field: fix.field, from: fix.from, value: fix.value } : fix,
  );
  const partFilling = partFinder(await loadFeedSpec(database, caller.tenant, source.feed), source.feed);
  for (const correction of added) if (correction.kind !== 'exclude') partFilling(correction.field);
  // Corrections add up, so one that fits no row would spoil every later try.
  const { reading, interpretation = {} } =
    (state.report && (await unlessUnreadable(readReport(blobs, state.report)))) ?? {};
  const misplaced = reading && misplacedCorrection(added, reading);
  if (misplaced) throw new Refusal('request.invalid', `${misplaced.message} ${misplaced.hint ?? ''}`.trim());

  const lasting = input.corrections.flatMap((fix) => (fix.kind === 'alike' && fix.remember ? fix : []));
  if (lasting.length > 0) {
    if (!may(caller, 'administer'))
      throw new Refusal('access.forbidden', 'Only an administrator may save a correction in the feed.');
    // Saving them afterwards would void the new import's plan.
    await saveMapEntries(
      context,
      source.feed,
      lasting.map((fix) => mapEntry(partFilling(fix.field), fix, interpretation)),
    );
  }
  return importAgain(context, state, [...earlier.filter((_, at) => !withdrawn.has(at + 1)), ...added]);
});

function partFinder(spec: FeedSpec, feed: string): (field: string) => FeedSpec {
  const parts = new Map(
    [spec, ...(spec.parts ?? [])].flatMap((part) =>
      feedColumns(part).map(
        ([own]) => [part === spec ? own : fieldOfPart(part.feed.catalog, own), part] as const,
      ),
    ),
  );
  return (field) => {
    const part = parts.get(field);
    if (part) return part;
    throw new Refusal(
      'request.invalid',
      `The feed ${feed} fills no field "${field}". It fills ${[...parts.keys()].join(', ')}.`,
    );
  };
}

/** A correction is written as the supplier writes, where 1.150 may be a thousand. A `map` holds plain values. */
function mapEntry(
  part: FeedSpec,
  { field, from, value: text }: Extract<Correction, { kind: 'alike' }>,
  interpretation: Interpretation,
): MapEntry {
  const value = readAsInFile(part, splitField(field).field, interpretation[field] ?? {}, text);
  if (typeof value === 'string' || value === null) return { field, from, value };
  throw new Refusal('request.invalid', `This cannot be remembered for ${field}: ${value.message}`);
}

/** A new import of the same file, with these corrections. */
async function importAgain(context: Context, state: ImportState, all: Correction[]): Promise<ImportView> {
  const { database, blobs, caller } = context;
  const { id: corrects, asOf, arrivedAt, setAside } = state;
  const source = suppliedFile(state);

  const started = await withNewImport(blobs, async ({ id, folder }) => {
    const file = await blobs.copy(source.file, `${folder}upload`);
    const corrections =
      all.length > 0 ? await blobs.put(`${folder}corrections.json`, JSON.stringify(all)) : undefined;
    const items = setAside?.items && (await blobs.copy(setAside.items, `${folder}set-aside.json`));
    return database.transaction(async (tx) => {
      const { supplier, definition } = await holdOpenFeed(tx, caller.tenant, source.feed);
      // Corrections were made for one supplier's catalog. If the feed has moved since, the differ says so.
      const target = all.length > 0 ? state : { catalog: definition.catalog, supplier };
      // Otherwise the earlier plan would still wait for somebody to approve it.
      const corrected = { tenant: caller.tenant, importId: corrects };
      await executeIn(tx, corrected, { type: 'SupersedeImport', by: id });
      await executeIn(tx, corrected, { type: 'MendImport', by: id });
      // It keeps its as-of time and its turn: reading an old file again does not make it a new one.
      await receive(tx, caller, id, {
        catalog: target.catalog,
        supplier: target.supplier,
        asOf,
        arrivedAt,
        effectiveAt: isEarly(state) ? state.effectiveAt : undefined,
        source: { ...source, file, corrects, corrections },
      });
      // What a person has left out stays out.
      const fresh = setAside && (await readImport(tx, id));
      if (fresh)
        await append(tx, fresh, [
          { type: 'SetAsideRequested', version: 1, holds: setAside.holds, items, actor: caller.actor },
        ]);
      return id;
    });
  });
  return viewImport(context, started);
}
