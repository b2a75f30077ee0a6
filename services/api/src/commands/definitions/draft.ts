import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { withScratchBlobs } from '@feedwright/blobs';
import { listFeeds, loadCatalog } from '@feedwright/catalog';
import {
  cellText,
  FileRefused,
  Refusal,
  type BlobRef,
  type Draft,
  type FileSettings,
  type FileSource,
  type ParsedInputOf,
} from '@feedwright/contracts';
import { storeUpload } from '@feedwright/intake';
import type { FileSample } from '@feedwright/reading';
import { command, type Context } from '../command';
import { findImport, suppliedFile } from '../imports/find';

const SAMPLED_ROWS = 5_000;
const SHOWN_ROWS = 50;
const ENCODING_SAMPLE_BYTES = 2 ** 20;

export const draftFromFile = command('POST /v1/drafts', (context, { file: content, fileName, ...options }) =>
  withScratchBlobs(context.blobs, async (folder) => {
    const { file } = await storeUpload(context, `${folder}upload`, content);
    return draftOf(context, { file, fileName }, options);
  }),
);

export const draftFromImport = command('GET /v1/imports/{id}/draft', async (context, { id, ...options }) =>
  draftOf(context, suppliedFile(await findImport(context, id)), options),
);

async function draftOf(
  context: Context,
  { file, fileName }: Pick<FileSource, 'file' | 'fileName'>,
  {
    key,
    catalog,
    flat,
    decimal,
    dateOrder,
    ...settings
  }: Omit<ParsedInputOf<'GET /v1/imports/{id}/draft'>, 'id'>,
): Promise<Draft> {
  const { draftDefinition, parseDefinition } = await import('../../definitions');
  const sample = await sampleWithGuesses(context, file, settings).catch(refuseUnreadable);
  const { format, encoding, delimiter, sheets, sheet, headerRow, headerRows, headers, records } = sample;
  const { yaml, doubts } = draftDefinition(sample, {
    fileName,
    keys: key,
    flat: flat || catalog !== undefined,
    stated: { decimal, dateOrder },
  });
  const rows = records.slice(0, SHOWN_ROWS).map((cells) => cells.map(cellText));
  return {
    yaml,
    definition: parseDefinition(yaml),
    doubts,
    sample: { format, encoding, delimiter, sheets, sheet, headerRow, headerRows, headers, rows },
    matches: catalog === undefined ? [] : await matchesFor(context, catalog, headers),
  };
}

function refuseUnreadable(error: unknown): never {
  if (!(error instanceof FileRefused)) throw error;
  const reasons = error.problems.flatMap(({ message, hint }) => [message, hint ?? []].flat());
  throw new Refusal('file.unreadable', reasons.join(' '));
}

/** Only a draft may guess an encoding or an escape, because a person reads it. */
async function sampleWithGuesses(
  context: Context,
  file: BlobRef,
  settings: FileSettings,
): Promise<FileSample> {
  const { peers, blobs, signal } = context;
  try {
    return await peers.sampleFile({ file, settings, rows: SAMPLED_ROWS, signal });
  } catch (error) {
    const code = error instanceof FileRefused ? error.problems[0]?.code : undefined;
    if (code === 'file.escaped_quote' && settings.escape === undefined)
      return sampleWithGuesses(context, file, { ...settings, escape: '\\' });
    if (code !== 'file.bad_encoding' || settings.encoding !== undefined) throw error;
    const { suggestEncoding } = await import('../../definitions');
    const start = await blobs.withFile(file, (path) =>
      buffer(createReadStream(path, { end: ENCODING_SAMPLE_BYTES })),
    );
    return sampleWithGuesses(context, file, { ...settings, encoding: suggestEncoding(start) ?? 'utf-8' });
  }
}

async function matchesFor(
  { database, caller }: Context,
  name: string,
  headers: string[],
): Promise<Draft['matches']> {
  const catalog = await loadCatalog(database, caller.tenant, name);
  const feeds = (await listFeeds(database, caller.tenant))
    .map(({ definition }) => definition)
    .filter((feed) => feed.catalog === name);
  return (await import('./suggest-columns')).suggestColumns(catalog.definition, feeds, headers);
}
