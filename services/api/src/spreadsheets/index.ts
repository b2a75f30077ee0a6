// The commands load this on demand, because no import needs it.
export { writeCsv } from './write-csv';
export { writeTemplate } from './write-template';
export { writeXlsx } from './write-xlsx';
