export * from './host';
export * from './services';
export * from './settings';
export * from './parts';
export * from './peers';
