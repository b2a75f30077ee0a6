import type { Reading } from '@feedwright/client';

export const DELIMITER_WORDS: Record<string, string> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'vertical bars',
};

const FORMAT_WORDS: Record<string, string> = {
  csv: 'a text table',
  xlsx: 'an Excel workbook',
  xls: 'an Excel workbook',
  xlsb: 'an Excel workbook',
  'excel-xml': 'an Excel workbook',
  ods: 'an OpenDocument workbook',
  html: 'a web table',
};

type How = Pick<Reading, 'format' | 'encoding' | 'delimiter' | 'sheet' | 'headerRow'>;

export function readingInWords({ format, encoding, delimiter, sheet, headerRow }: How): string {
  const parts = [
    `Read as ${FORMAT_WORDS[format] ?? format.toUpperCase()}`,
    encoding && `in ${encoding.toUpperCase()}`,
    delimiter && `with ${DELIMITER_WORDS[delimiter] ?? `“${delimiter}”`} between the columns`,
    sheet && `from “${sheet}”`,
  ];
  const header = headerRow ? ` The headings are in row ${headerRow}.` : '';
  return `${parts.filter(Boolean).join(' ')}.${header}`;
}
