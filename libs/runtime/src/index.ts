export * from './loop';
export * from './package-path';
