export { validateRecords } from './validate-records';
export { validator } from './validator';
