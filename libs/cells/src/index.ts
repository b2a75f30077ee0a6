export * from './row-reader-types';
