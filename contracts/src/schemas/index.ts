export * from './async-api';
export * from './compatibility';
export * from './event-schemas';
