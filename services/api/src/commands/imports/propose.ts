import { readJson, unlessUnreadable } from '@feedwright/blobs';
import { loadFeedSpec } from '@feedwright/catalog';
import { feedColumns, fieldOfPart, Refusal, type Correction, type ImportView } from '@feedwright/contracts';
import { holdOpenFeed, receive, receiveFile, withNewImport } from '@feedwright/intake';
import {
  append,
  executeIn,
  isEarly,
  isFullyApplied,
  lastValidatedFile,
  readImport,
  type ImportState,
} from '@feedwright/journal';
import { misplacedCorrection } from '@feedwright/reading';
import { command, type Context } from '../command';
import { findImport, findReading, suppliedFile } from './find';
import { viewImport } from './view';

export const uploadFile = command('POST /v1/feeds/{feed}/imports', async (context, { file, ...stated }) => {
  const { database, peers, caller } = context;
  const last = await lastValidatedFile(database, caller.tenant, stated.feed);
  if (last) peers.expectFile(last.accepted);
  return viewImport(context, await receiveFile(context, { ...stated, content: file, like: last?.file }));
});

export const undoImport = command('POST /v1/imports/{id}/undo', async (context, { id }) => {
  const state = await findImport(context, id);
  if (!isFullyApplied(state) && state.status !== 'partial') {
    throw new Refusal(
      'import.wrong_status',
      `Import ${id} cannot be undone: it is ${state.status}, not applied.`,
    );
  }
  return followUp(context, state, 'undo');
});

export const repairImport = command('POST /v1/imports/{id}/repair', async (context, { id }) => {
  const state = await findImport(context, id);
  if (state.status !== 'mismatched') {
    throw new Refusal(
      'import.wrong_status',
      `Import ${id} cannot be repaired: it is ${state.status}, not mismatched.`,
    );
  }
  return followUp(context, state, 'repair');
});

async function followUp(
  context: Context,
  { id: of, catalog, supplier }: ImportState,
  kind: 'undo' | 'repair',
): Promise<ImportView> {
  const { database, blobs, caller } = context;
  const started = await withNewImport(blobs, ({ id }) =>
    database.transaction((tx) => receive(tx, caller, id, { catalog, supplier, source: { kind, of } })),
  );
  return viewImport(context, started);
}

export const correctImport = command('POST /v1/imports/{id}/corrections', async (context, input) => {
  const state = await findImport(context, input.id);
  const { id: corrects, source } = state;
  if (source.kind !== 'file')
    throw new Refusal('import.wrong_status', `Import ${corrects} has no file to correct.`);
  if (source.merge)
    throw new Refusal('request.invalid', `Import ${corrects} merges offers. Correct the offer itself.`);
  await checkCorrectedFields(context, source.feed, input.corrections);
  // Corrections add up, so one that fits no row would spoil every later try.
  const reading = await unlessUnreadable(findReading(context, state));
  const misplaced = reading && misplacedCorrection(input.corrections, reading);
  if (misplaced) throw new Refusal('request.invalid', `${misplaced.message} ${misplaced.hint ?? ''}`.trim());
  return importAgain(context, state, input.corrections);
});

export const rereadImport = command('POST /v1/imports/{id}/reread', async (context, { id }) =>
  importAgain(context, await findImport(context, id), []),
);

/** A new import of the same file, with its corrections and these. */
async function importAgain(context: Context, state: ImportState, more: Correction[]): Promise<ImportView> {
  const { database, blobs, caller } = context;
  const { id: corrects, asOf, arrivedAt, setAside } = state;
  const source = suppliedFile(state);
  const earlier = source.corrections ? await readJson<Correction[]>(blobs, source.corrections) : [];
  const all = [...earlier, ...more];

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

async function checkCorrectedFields(
  { database, caller }: Context,
  feed: string,
  corrections: Correction[],
): Promise<void> {
  const spec = await loadFeedSpec(database, caller.tenant, feed);
  const fields = [spec, ...(spec.parts ?? [])].flatMap((part) =>
    feedColumns(part).map(([field]) => (part === spec ? field : fieldOfPart(part.feed.catalog, field))),
  );
  for (const correction of corrections) {
    if (correction.kind === 'exclude' || fields.includes(correction.field)) continue;
    throw new Refusal(
      'request.invalid',
      `The feed ${feed} fills no field "${correction.field}". It fills ${fields.join(', ')}.`,
    );
  }
}
