export { announceAlerts, clearAlerts, countAlerts } from './announce';
export { readFeedHealth } from './health';
