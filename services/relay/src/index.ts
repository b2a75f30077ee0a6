export * from './relay';
export * from './settings';
