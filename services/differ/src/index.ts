export * from './differ';
