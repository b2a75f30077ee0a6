export * from './applier';
