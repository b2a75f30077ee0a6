export { startFetcher, type FetcherOptions } from './fetcher';
