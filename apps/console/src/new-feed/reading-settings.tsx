import type { Draft, FileSettings } from '@feedwright/client';
import type { ReactNode } from 'react';
import { optionsOf, Select, type Option } from '../ui/select';
import { DELIMITER_WORDS } from '../words/reading';
import { draftedFeed } from './sample';

const HEADER_ROWS_MAX = 50;

const ENCODINGS: Record<string, string> = {
  'utf-8': 'Any language (UTF-8)',
  'windows-1252': 'Western European',
  cp850: 'Western European (DOS)',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1257': 'Baltic',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
};

/** The usual choices, and the present one even if it is not among them. */
const including = (present: string, labels: Record<string, string>): Option[] =>
  Object.entries({ [present]: present, ...labels }).map(([id, label]) => ({ id, label }));

interface Props {
  draft: Draft;
  settings: FileSettings;
  onReread: (settings: FileSettings) => void;
  /** For the settings that leave the sample as it is. */
  onSettings: (settings: FileSettings) => void;
}

export function ReadingSettings({ draft, settings, onReread, onSettings }: Props): ReactNode {
  const { sheets, sheet, headerRow, headerRows = 1, encoding, delimiter } = draft.sample;
  const { decimal, dateOrder } = { ...draftedFeed(draft)?.file, ...settings };
  const rows = Object.fromEntries(
    Array.from({ length: HEADER_ROWS_MAX }, (_, index) => [index + 1, `Row ${index + 1}`]),
  );
  return (
    <div className="card padded columns">
      {sheets.length > 1 && headerRow !== undefined && (
        <Select
          label="Sheet"
          options={optionsOf(sheets)}
          value={sheet}
          onChange={(chosen) => onReread({ sheet: chosen })}
        />
      )}
      {headerRow !== undefined && (
        <Select
          label="Headings are in"
          options={including(String(headerRow), { ...rows, 0: 'No row: there are none' })}
          value={String(headerRow)}
          onChange={(row) => onReread({ ...settings, headerRow: Number(row), headerRows: undefined })}
        />
      )}
      {Boolean(headerRow) && (
        <Select
          label="Headings take"
          options={including(String(headerRows), { 1: 'One row', 2: 'Two rows', 3: 'Three rows' })}
          value={String(headerRows)}
          onChange={(count) => onReread({ ...settings, headerRow, headerRows: Number(count) })}
        />
      )}
      {delimiter !== undefined && (
        <Select
          label="Columns are separated by"
          options={including(delimiter, DELIMITER_WORDS)}
          value={delimiter}
          onChange={(chosen) => onReread({ ...settings, delimiter: chosen })}
        />
      )}
      {encoding !== undefined && (
        <Select
          label="Letters"
          options={including(encoding.toLowerCase(), ENCODINGS)}
          value={encoding.toLowerCase()}
          onChange={(chosen) => onReread({ ...settings, encoding: chosen })}
        />
      )}
      <Select
        label="Numbers are written"
        options={[
          { id: '', label: 'As each file shows' },
          { id: '.', label: '1,234.56' },
          { id: ',', label: '1.234,56' },
        ]}
        value={decimal ?? ''}
        onChange={(chosen) => onSettings({ ...settings, decimal: chosen || undefined })}
      />
      <Select
        label="Dates are written"
        options={[
          { id: '', label: 'As each file shows' },
          { id: 'dmy', label: 'Day, month, year' },
          { id: 'mdy', label: 'Month, day, year' },
          { id: 'ymd', label: 'Year, month, day' },
        ]}
        value={dateOrder ?? ''}
        onChange={(chosen) => onSettings({ ...settings, dateOrder: chosen || undefined })}
      />
    </div>
  );
}
