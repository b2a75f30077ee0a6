export const FORMAT_PROBLEMS = {
  'file.empty': 'The file holds nothing.',
  'file.unknown_format': 'The content is not a format that Feedwright reads.',
  'file.web_page': 'The file is a web page, such as a login or error page, and not a table.',
  'file.password': 'The workbook or archive needs a password.',
  'file.archive': 'A zip archive does not hold exactly one file.',
  'file.damaged': 'A workbook or archive is cut short or corrupt.',
  'file.malformed': 'An XML or JSON document is cut short or breaks the rules of its format.',
  'file.bad_encoding': 'The bytes are not valid in the encoding that was used to read them.',
  'file.record_path': 'The records of an XML or JSON document were not found, or could be in several places.',
  'file.limit': 'The file is past one of the limits on what may be read.',
} as const;
