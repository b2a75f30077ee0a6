export * from './bus';
export * from './postgres-bus';
