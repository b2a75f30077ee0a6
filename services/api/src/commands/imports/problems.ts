import { findFeed } from '@feedwright/catalog';
import {
  onSheet,
  Refusal,
  REPORT_CONTEXT_HEADERS,
  REPORT_HEADERS,
  type FileSettings,
  type Problem,
  type Reading,
} from '@feedwright/contracts';
import type { ImportState } from '@feedwright/journal';
import type { FileRow } from '@feedwright/reading';
import { adviceOn } from '@feedwright/words';
import { spreadsheet } from '../../spreadsheets/spreadsheet';
import { command, type Context } from '../command';
import { problemFor, withoutFormulas } from './causes';
import { findImport, findReading } from './find';
import { problemPage, withCells } from './problem-pages';

/** Each pass opens the file anew, so few large ones cost less. */
const PROBLEMS_PER_PASS = 50_000;

export const listProblems = command('GET /v1/imports/{id}/problems', async (context, { id, ...query }) => {
  const state = await findImport(context, id);
  const { items, next } = await problemPage(context, state, query);
  const { headers = [], sheets } = (await findReading(context, state)) ?? {};
  const shown: (Problem & { cells: string[] | null })[] = [];
  for await (const batch of withCells(context, state, items))
    for (const [found, row] of batch)
      shown.push({ ...onSheet(problemFor(context.caller, found), sheets), cells: row?.cells ?? null });
  return { headers, items: shown, next };
});

export const downloadProblems = command('GET /v1/imports/{id}/report', async (context, { id, format }) => {
  const state = await findImport(context, id);
  const layout = await fileSettingsOf(context, state, format);
  const reading = await findReading(context, state);
  const { headers = [], sheets } = reading ?? {};
  const told = contextToTell(reading);
  // After the file's own columns, so that a feed which finds a column by its letter reads the report too.
  const added = [...told.map((name) => REPORT_CONTEXT_HEADERS[name]), ...REPORT_HEADERS];
  // A report that was imported and has problems again does not get the added columns twice.
  const kept = [...headers.keys()].filter((place) => !added.includes(headers[place] ?? ''));
  const original = (cells: string[]): string[] => kept.map((place) => cells[place] ?? '');

  function reportRow([bad, found]: [BadRow, FileRow | undefined]): string[] {
    const { cells = [], context: own } = found ?? {};
    const place = onSheet<BadRow & { sheet?: string }>(bad, sheets);
    const known = { sheet: own?.sheet || place.sheet, heading: own?.heading };
    const more = [...told.map((name) => known[name] ?? ''), ...addedCells(place)];
    return headers.length === 0
      ? cells.concat(more)
      : original(cells).concat(more, cells.slice(headers.length));
  }
  async function* rows(): AsyncIterable<string[][]> {
    for await (const badRows of problemsByRow(context, state))
      for await (const batch of withCells(context, state, badRows)) yield batch.map(reportRow);
  }
  const body = await spreadsheet(format, [...original(headers), ...added], rows(), context.signal, layout);
  const { source } = state;
  const ownName =
    source.kind === 'file' ? `${source.fileName.replace(/\.\w+$/, '')}-problems.${format}` : undefined;
  return { name: `problems-${state.id}`, ownName, format, body };
});

/** Taken out of its file, a row needs its sheet and its heading written beside it. */
function contextToTell(reading: Reading | undefined): ('sheet' | 'heading')[] {
  const sources = Object.values(reading?.columns ?? {});
  return (['sheet', 'heading'] as const).filter(
    (name) => sources.includes(`$${name}`) || (name === 'sheet' && reading?.sheets !== undefined),
  );
}

/** The report is laid out as its feed expects, so that it can be mended and sent in again. */
async function fileSettingsOf(
  context: Context,
  { feed }: ImportState,
  format: 'csv' | 'xlsx',
): Promise<FileSettings> {
  const stored = feed === null ? undefined : await findFeed(context.database, context.caller.tenant, feed);
  const settings = stored?.definition.file ?? {};
  if (format === 'xlsx' || (settings.quote ?? '"') === '"') return settings;
  throw new Refusal(
    'request.invalid',
    `The feed ${feed} sets file.quote, so it would misread CSV that is safe to open in a spreadsheet. Ask for xlsx.`,
  );
}

interface BadRow {
  row: number | null;
  problems: Problem[];
}

function reasonOf(found: Problem): string {
  const advice = adviceOn(found);
  return advice ? `${found.message} ${advice}` : found.message;
}

function addedCells({ row, problems }: BadRow): string[] {
  const fields: string[] = [];
  for (const { field } of problems) if (field !== null && !fields.includes(field)) fields.push(field);
  return [String(row ?? ''), fields.join(', '), problems.map(reasonOf).join(' | ')];
}

/** A row with several problems must be written once, or the report would import as duplicates. */
async function* problemsByRow(context: Context, state: ImportState): AsyncIterable<BadRow[]> {
  let rows: BadRow[] = [];
  for (let after: string | null | undefined; after !== null;) {
    const page = await problemPage(context, state, { after, limit: PROBLEMS_PER_PASS });
    // Whoever downloads the report, it is meant to be sent to the supplier.
    for (const found of page.items.map(withoutFormulas)) {
      const last = rows.at(-1);
      if (found.row !== null && last?.row === found.row) last.problems.push(found);
      else rows.push({ row: found.row, problems: [found] });
    }
    after = page.next;
    const unfinished = after === null ? [] : rows.splice(-1);
    yield rows;
    rows = unfinished;
  }
}
