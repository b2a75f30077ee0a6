export * from './reconciler';
export * from './watchdog';
export { startRetention } from './retention/retention';
