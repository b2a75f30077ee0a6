export * from './cursor';
export * from './entry';
export * from './eras';
export * from './numbering';
export * from './read-entries';
