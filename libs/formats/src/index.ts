export { openWorkbook } from './open-workbook';
export { unpack } from './packing/unpack';
export { pastLimit } from './refusals';
export * from './sheet';
