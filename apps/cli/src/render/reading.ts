import type { Reading, RecordCounts } from '@feedwright/contracts';
import { counted, figure, shorten, type Line } from '../terminal/text';

const NAMES_SHOWN_MAX = 20;
const NAME_CHARACTERS_MAX = 60;
const LABEL_WIDTH = 17;
const DELIMITERS: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs' };

const quoted = (name: string): string => `"${shorten(name, NAME_CHARACTERS_MAX)}"`;

export function listed(names: string[]): string {
  const hidden = names.length - NAMES_SHOWN_MAX;
  return names.slice(0, NAMES_SHOWN_MAX).join(', ') + (hidden > 0 ? ` and ${figure(hidden)} more` : '');
}

/** Nothing when there is nothing to say. */
export const labelled = (label: string, ...texts: string[]): Line[] =>
  texts.filter(Boolean).map((text, index) => `  ${(index === 0 ? label : '').padEnd(LABEL_WIDTH)}${text}`);

export function renderReading(reading: Reading): Line[] {
  const { format, packing, encoding, delimiter, sheet, headerRow } = reading;
  const how = [
    packing ? `${format} in ${packing}` : format,
    encoding,
    delimiter && `separated by ${DELIMITERS[delimiter] ?? quoted(delimiter)}`,
    sheet && `${['xml', 'json', 'jsonl'].includes(format) ? 'records at' : 'sheet'} ${quoted(sheet)}`,
    headerRow && `header in row ${headerRow}`,
  ];
  const columns = Object.entries(reading.columns).map(([field, header]) =>
    field === header ? field : `${field} ← ${quoted(header)}`,
  );
  return [
    ...labelled('Read as', how.filter(Boolean).join(', '), ...reading.notes),
    ...labelled('Fields', listed(columns)),
    ...labelled('Not in the file', listed(reading.absentColumns)),
    ...labelled('Ignored columns', listed(reading.ignoredColumns.map(quoted))),
    ...labelled('Ignored sheets', listed(reading.ignoredSheets.map(quoted))),
  ];
}

export function renderRecordCounts({ records, accepted, rejected, ignored }: RecordCounts): Line[] {
  const parts = `${figure(accepted)} accepted, ${figure(rejected)} rejected, ${figure(ignored)} ignored`;
  return labelled('Records', `${counted(records, 'record')}: ${parts}`);
}
