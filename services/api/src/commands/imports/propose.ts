import { Refusal, type ImportView } from '@feedwright/contracts';
import { receive, receiveFile, withNewImport } from '@feedwright/intake';
import { isFullyApplied, lastValidatedFile, type ImportState } from '@feedwright/journal';
import { command, type Context } from '../command';
import { findImportToWorkOn } from './find';
import { viewImport } from './view';

export const uploadFile = command('POST /v1/feeds/{feed}/imports', async (context, { file, ...stated }) => {
  const { database, peers, caller } = context;
  const last = await lastValidatedFile(database, caller.tenant, stated.feed);
  if (last) peers.expectFile(last.accepted);
  return viewImport(context, await receiveFile(context, { ...stated, content: file }));
});

export const undoImport = command('POST /v1/imports/{id}/undo', async (context, { id }) => {
  const state = await findImportToWorkOn(context, id);
  if (!isFullyApplied(state) && state.status !== 'partial') {
    throw new Refusal(
      'import.wrong_status',
      `Import ${id} cannot be undone: it is ${state.status}, not applied.`,
    );
  }
  return followUp(context, state, 'undo');
});

export const repairImport = command('POST /v1/imports/{id}/repair', async (context, { id }) => {
  const state = await findImportToWorkOn(context, id);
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
