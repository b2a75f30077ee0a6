import type { Reading, RecordCounts } from '@feedwright/contracts';
import { COUNT_WORDS, counted, countInWords, figure } from '@feedwright/words';
import { shorten, type Line } from '../terminal/text';

const NAMES_SHOWN_MAX = 20;
const NAME_CHARACTERS_MAX = 60;
const LABEL_WIDTH = 17;
const LIST_WIDTH = 78;
const DELIMITERS: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs' };

const quoted = (name: string): string => `"${shorten(name, NAME_CHARACTERS_MAX)}"`;

function capped(names: string[]): string[] {
  const hidden = names.length - NAMES_SHOWN_MAX;
  return hidden > 0 ? [...names.slice(0, NAMES_SHOWN_MAX), `and ${figure(hidden)} more`] : names;
}

export const listed = (names: string[]): string => capped(names).join(', ');

/** A list on as many lines as it needs, with no name broken. */
function wrapped(names: string[]): string[] {
  const lines: string[] = [];
  for (const name of capped(names)) {
    const last = lines.pop();
    if (last === undefined) lines.push(name);
    else if (last.length + name.length < LIST_WIDTH) lines.push(`${last}, ${name}`);
    else lines.push(`${last},`, name);
  }
  return lines;
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Nothing when there is nothing to say. */
export const labelled = (label: string, ...texts: string[]): Line[] =>
  texts.filter(Boolean).map((text, index) => `  ${(index === 0 ? label : '').padEnd(LABEL_WIDTH)}${text}`);

export function renderReading(reading: Reading): Line[] {
  const { format, packing, encoding, delimiter, sheet, headerRow, headerRows } = reading;
  const how = [
    packing ? `${format} in ${packing}` : format,
    encoding,
    delimiter && `separated by ${DELIMITERS[delimiter] ?? quoted(delimiter)}`,
    sheet && `${['xml', 'json', 'jsonl'].includes(format) ? 'records at' : 'sheet'} ${quoted(sheet)}`,
    headerRow &&
      `header in ${headerRows ? `rows ${headerRow} to ${headerRow + headerRows - 1}` : `row ${headerRow}`}`,
  ];
  const columns = Object.entries(reading.columns).map(([field, header]) =>
    lettersOf(field) === lettersOf(header) ? field : `${field} ← ${quoted(header)}`,
  );
  return [
    ...labelled('Read as', how.filter(Boolean).join(', '), ...reading.notes),
    ...labelled('Sheets', ...wrapped((reading.sheets ?? []).map(({ name }) => quoted(name)))),
    ...labelled('Fields', ...wrapped(columns)),
    ...labelled('Not in the file', ...wrapped(reading.absentColumns)),
    ...labelled('Ignored columns', ...wrapped(reading.ignoredColumns.map(quoted))),
    ...labelled('Ignored sheets', ...wrapped(reading.ignoredSheets.map(quoted))),
  ];
}

export function renderRecordCounts(counts: RecordCounts): Line[] {
  const parts = (['accepted', 'rejected', 'ignored'] as const).map((name) =>
    countInWords(name, counts[name]),
  );
  return labelled(COUNT_WORDS.records.label, `${counted(counts.records, 'record')}: ${parts.join(', ')}`);
}
