export * from './cursor';
export * from './entry';
export * from './numbering';
export * from './read-entries';
