import type { Problem, ProblemCode } from '@feedwright/contracts';

interface ProblemWords {
  /** A heading for the cause. The problem's own message has the particulars. */
  title: string;
  /** What to do about the file. It is needed where the problem's own hint speaks of a definition's settings. */
  advice?: string;
}

export const PROBLEM_WORDS: Record<ProblemCode, ProblemWords> = {
  'cell.required': { title: 'Value is missing', advice: 'Fill it in, or leave the row out.' },
  'cell.error': { title: 'Spreadsheet error', advice: 'Repair the formula, or put a value in its place.' },
  'cell.formula_without_value': { title: 'Formula without a result' },
  'cell.unknown_above': { title: 'Row above is damaged', advice: 'Mend that row, or fill this cell in.' },
  'cell.several_values': { title: 'Several values in one place', advice: 'Give one plain value here.' },
  'cell.bad_character': { title: 'Character not allowed' },
  'cell.damaged_code': { title: 'Code damaged by a spreadsheet' },
  'cell.too_short': { title: 'Text too short' },
  'cell.too_long': { title: 'Text too long' },
  'cell.pattern': { title: 'Not in the expected form' },
  'cell.nothing_extracted': {
    title: 'Not in the expected form',
    advice: 'Write it like the other cells of this column.',
  },
  'cell.not_a_number': {
    title: 'Not a number',
    advice: 'Write the number without words or units, or empty the cell.',
  },
  'cell.not_an_integer': { title: 'Not a whole number', advice: 'Round it to a whole number.' },
  'cell.too_many_decimals': {
    title: 'Too many decimals',
    advice: 'Round it. Feedwright never rounds unasked.',
  },
  'cell.ambiguous_number': {
    title: 'Number can be read two ways',
    advice: 'Write it so that it has one meaning, such as 1234 or 1.2340.',
  },
  'cell.currency_differs': { title: 'Another currency' },
  'cell.minor_unit': { title: 'Amount in cents', advice: 'Write it in the main unit, as 0.99 for 99¢.' },
  'cell.percent': {
    title: 'Percentage can be stored two ways',
    advice: 'An administrator must say in the feed’s settings whether 19% is stored as 19 or as 0.19.',
  },
  'cell.out_of_range': { title: 'Too low or too high' },
  'cell.not_a_boolean': { title: 'Neither yes nor no', advice: 'Write yes or no.' },
  'cell.not_a_date': {
    title: 'Not a date',
    advice: 'Write it as year-month-day, such as 2027-03-04, or format the column as a date.',
  },
  'cell.ambiguous_date': {
    title: 'Date can be read two ways',
    advice: 'Write it as year-month-day, such as 2027-03-04.',
  },
  'cell.ambiguous_time': { title: 'Time falls in a clock change' },
  'cell.too_precise': { title: 'Time too precise', advice: 'Leave out the part that is too fine.' },
  'cell.not_in_list': {
    title: 'Not one of the allowed values',
    advice: 'Put in the allowed value that is meant.',
  },
  'cell.not_a_list': { title: 'List cannot be read' },
  'cell.not_a_gtin': {
    title: 'Not a barcode',
    advice: 'Give a barcode of 8, 12, 13 or 14 digits, with its leading zeros, or empty the cell.',
  },
  'cell.check_digit': {
    title: 'Barcode has a wrong digit',
    advice: 'Compare it with the barcode on the product.',
  },
  'key.too_long': { title: 'Item code too long' },
  'row.too_many_records': { title: 'Too many items in one row', advice: 'Spread them over several rows.' },
  'row.offer': { title: 'Offer cannot be compared' },
  'row.family': {
    title: 'Skipped with the rest of its family',
    advice: 'Correct that row, and send all of these rows again together.',
  },
  'key.conflict': {
    title: 'Rows of one item disagree',
    advice: 'Give both rows the same value, or empty the cell in one of them.',
  },
  'key.duplicate': {
    title: 'Item appears more than once',
    advice: 'Leave out all but one row for each item, or correct its code.',
  },
  'row.expression': { title: 'Cannot be computed', advice: 'Check the values that it names.' },
  'row.rule': { title: 'Values contradict each other' },
  'row.short': { title: 'Row has too few cells' },
  'row.extra_cells': {
    title: 'Row has too many cells',
    advice:
      'Put each value where it belongs. In the file, a cell that holds the separator must be in quotation marks.',
  },
  'column.contradicts_setting': {
    title: 'Column is written another way',
    advice:
      'Write it as the feed expects. If the supplier now writes all cells so, the feed’s settings must say so.',
  },
  'column.mixed_notation': { title: 'Column mixes notations' },
  'column.missing': {
    title: 'Column is missing',
    advice:
      'The file must be sent with this column. If it is renamed or gone for good, an administrator can say so in the feed’s settings.',
  },
  'column.doubled': {
    title: 'Column appears twice',
    advice: 'Keep one of the two columns, or rename the other.',
  },
  'column.ambiguous': {
    title: 'Several columns could be meant',
    advice: 'The feed’s settings must say which one to read.',
  },
  'header.not_found': {
    title: 'Headings not found',
    advice:
      'The file must have its row of headings. If that has moved or changed for good, the feed’s settings must say so.',
  },
  'sheet.not_found': {
    title: 'Sheet not found',
    advice:
      'The file must be sent with this sheet. If it is renamed for good, the feed’s settings must say so.',
  },
  'sheet.ambiguous': {
    title: 'Several sheets could be meant',
    advice: 'Send a file with only the right sheet, or name that sheet in the feed’s settings.',
  },
  'sheet.unread': {
    title: 'Sheet can no longer be read',
    advice: 'Give that sheet its columns again, or leave it out in the feed’s settings.',
  },
  'correction.unknown_row': { title: 'Correction does not fit the sheets' },
  'correction.unknown_field': { title: 'Correction does not fit the file' },
  'file.unclosed_quote': {
    title: 'Quotation mark never closed',
    advice: 'Close or remove the quotation mark, or check that the file is complete.',
  },
  'file.escaped_quote': {
    title: 'Backslash before a quotation mark',
    advice:
      'Write a quotation mark inside a cell twice, with no backslash. Or an administrator can say in the feed’s settings that this supplier uses one.',
  },
  'file.ambiguous_delimiter': {
    title: 'Columns can be split two ways',
    advice: 'Save the file with one separator, or name it in the feed’s settings.',
  },
  'file.empty': { title: 'File is empty' },
  'file.unknown_format': {
    title: 'Unknown kind of file',
    advice: 'Send it as an Excel workbook, as “CSV UTF-8”, or as XML or JSON.',
  },
  'file.web_page': { title: 'A web page, not a table' },
  'file.password': { title: 'File needs a password' },
  'file.archive': { title: 'Archive must hold one file' },
  'file.damaged': { title: 'File is damaged' },
  'file.malformed': { title: 'File is damaged' },
  'file.bad_encoding': {
    title: 'Letters cannot be read',
    advice: 'Save the file as “CSV UTF-8”, or as an Excel workbook.',
  },
  'file.record_path': {
    title: 'Items not found in the file',
    advice:
      'Check that this is the usual file. If its structure has changed for good, the feed’s settings must say so.',
  },
  'file.limit': {
    title: 'File is too large',
    advice: 'Send a smaller file, or ask those who run Feedwright to raise the limit.',
  },
  'item.exists': {
    title: 'Item already exists',
    advice: 'This feed only adds new items. Leave the row out.',
  },
  'item.unknown': {
    title: 'Item is not in the catalog',
    advice: 'This feed adds no items. Check the code, or leave the row out.',
  },
  'item.incomplete': { title: 'New item is incomplete' },
  'item.referred_to': {
    title: 'Item is still in use',
    advice: 'Put it back into the file, or remove what refers to it.',
  },
  'override.not_shared': { title: 'Field cannot be edited by hand' },
  'reference.no_match': { title: 'Refers to something unknown' },
  'reference.several_matches': { title: 'Refers to several things' },
  'reference.cycle': { title: 'Refers back to itself' },
  'rename.ambiguous': { title: 'Unclear which item has a new key' },
  'rename.key_taken': { title: 'New key is taken' },
  'rename.blocked': { title: 'Depends on a rejected rename' },
  'table.not_unique': { title: 'Has a value that is taken' },
  'table.constraint': { title: 'Refused by the catalog’s table' },
  'table.changed_value': { title: 'Altered by the catalog’s table' },
  'table.unusable': { title: 'The catalog’s table has changed' },
  'import.step_failed': { title: 'A step kept failing' },
  'import.interrupted': { title: 'Interrupted by another change' },
  'import.not_permitted': { title: 'Approval is no longer valid' },
};

/**
 * What to do, for someone who has the file but not the definition: a manager or a supplier. The CLI's
 * users write the definition, so it prints the hint.
 */
export const adviceOn = ({ code, hint }: Problem): string | null => PROBLEM_WORDS[code].advice ?? hint;
