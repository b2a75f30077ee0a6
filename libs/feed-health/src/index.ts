export { announceAlerts, listAlerts } from './announce';
export { readFeedHealth } from './health';
