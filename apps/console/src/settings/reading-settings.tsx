import type { Draft, FileSettings } from '@feedwright/client';
import type { ReactNode } from 'react';
import { Table } from '../ui/table';
import { DELIMITER_WORDS } from '../words/reading';
import { SETTING_WORDS as WORDS } from '../words/settings';
import { ChosenSetting } from './controls';
import { columnsOf } from './sample';
import { Setting } from './setting';

const HEADER_ROWS_MAX = 50;
const SHOWN_ROWS = 6;
const AS_FOUND = [undefined, 'As each file shows'] as const;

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

const HEADER_ROWS = Array.from(
  { length: HEADER_ROWS_MAX },
  (_, index) => [index + 1, `Row ${index + 1}`] as const,
);

interface Props {
  file: Setting<FileSettings>;
  /** Without one, every setting is offered. */
  sample: Draft['sample'] | undefined;
}

export function ReadingSettings({ file, sample }: Props): ReactNode {
  const {
    sheets = [],
    headerRow,
    delimiter,
    encoding,
  } = sample ?? { headerRow: 1, delimiter: '', encoding: '' };
  return (
    <div className="card padded columns filled">
      {headerRow !== undefined && (sheets.length > 1 || file.value?.sheet !== undefined) && (
        <ChosenSetting
          label={WORDS.sheet}
          setting={file.at('sheet')}
          choices={[
            [undefined, 'The one with the feed’s columns'],
            ...sheets.map((name) => [name, name] as const),
            ['*', 'Every sheet with these columns'],
          ]}
        />
      )}
      {headerRow !== undefined && (
        <ChosenSetting
          label={WORDS.headerRow}
          setting={file.at('headerRow')}
          choices={[[undefined, 'Whichever row has them'], [0, 'No row: there are none'], ...HEADER_ROWS]}
        />
      )}
      {Boolean(headerRow) && (
        <ChosenSetting
          label={WORDS.headerRows}
          setting={file.at('headerRows').or(1)}
          choices={[
            [1, 'One row'],
            [2, 'Two rows'],
            [3, 'Three rows'],
          ]}
        />
      )}
      {delimiter !== undefined && (
        <ChosenSetting
          label={WORDS.delimiter}
          setting={file.at('delimiter')}
          choices={[AS_FOUND, ...Object.entries(DELIMITER_WORDS)]}
        />
      )}
      {delimiter !== undefined && (
        <ChosenSetting
          label={WORDS.escape}
          setting={file.at('escape')}
          choices={[
            [undefined, 'Is written twice'],
            ['\\', 'Follows a backslash'],
          ]}
        />
      )}
      {encoding !== undefined && (
        <ChosenSetting
          label={WORDS.encoding}
          setting={file.at('encoding').or('utf-8')}
          choices={Object.entries(ENCODINGS)}
        />
      )}
      <ChosenSetting
        label={WORDS.decimal}
        setting={file.at('decimal')}
        choices={[AS_FOUND, ['.', '1,234.56'], [',', '1.234,56']]}
      />
      <ChosenSetting
        label={WORDS.dateOrder}
        setting={file.at('dateOrder')}
        choices={[
          AS_FOUND,
          ['dmy', 'Day, month, year'],
          ['mdy', 'Month, day, year'],
          ['ymd', 'Year, month, day'],
        ]}
      />
    </div>
  );
}

export function FirstRows({ draft, isStale }: { draft: Draft; isStale?: boolean }): ReactNode {
  const columns = columnsOf(draft);
  return (
    <div className="card divided paged" aria-busy={isStale}>
      <Table label="The first rows" headings={columns.map(({ label }) => label)}>
        {draft.sample.rows.slice(0, SHOWN_ROWS).map((cells, row) => (
          <tr key={row}>
            {columns.map(({ letter }, index) => (
              <td key={letter} className="clipped">
                <bdi>{cells[index]}</bdi>
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}
