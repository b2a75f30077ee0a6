export { writeCsv } from './write-csv';
export { writeTemplate } from './write-template';
export { writeXlsx } from './write-xlsx';
export type { RowBatches, SheetLayout } from './rows';
