export * from './reconciler';
export * from './watchdog';
