export * from './backoff';
export * from './decompress';
export * from './leftovers';
export * from './loop';
export * from './package-path';
export * from './variables';
export * from './read-ahead';
export { codeOf, messageOf } from './errors';
export { LineBuffer, Words } from './growing';
