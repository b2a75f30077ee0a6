export { announceAlerts, countAlerts } from './announce';
export { readFeedHealth } from './health';
