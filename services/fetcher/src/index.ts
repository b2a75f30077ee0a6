export { fetchNow } from './fetch-now';
export { startFetcher } from './fetcher';
export { sourceMistakes } from './source-mistakes';
