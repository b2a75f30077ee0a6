export * from './leftovers';
export * from './loop';
export * from './package-path';
export * from './variables';
export * from './read-ahead';
export * from './tune-engine';
