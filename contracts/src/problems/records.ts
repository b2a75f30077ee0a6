export const RECORD_PROBLEMS = {
  'file.unclosed_quote': 'A quoted cell never ends, so the rows after it cannot be told apart.',
  'file.ambiguous_delimiter': 'No header shows the delimiter, and more than one fits every row.',
  'sheet.not_found': 'The workbook has no sheet with the name that the feed sets.',
  'sheet.ambiguous': "Several sheets have the feed's columns.",
  'header.not_found': 'The row that the feed sets as its header is empty or past the end.',
  'column.missing': 'The file lacks a column that the feed expects.',
  'column.doubled': 'A header that the feed reads is in the file more than once.',
  'column.ambiguous': "The file has more than one of a field's alternative headers.",
  'row.short': 'A row has fewer cells than the header.',
  'row.extra_cells': 'A row has more cells than the header.',
  'key.duplicate': 'Several rows have the same key.',
  'correction.unknown_field': 'A correction names a field that is not read from this file.',
} as const;
