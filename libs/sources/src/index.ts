export { checkSource } from './check-source';
export { fetchNow } from './fetch-now';
export { FOLDERS_ARE_THE_OPERATORS } from './open-source';
export type { Pulling, StoredFile } from './pulling';
export { canHandOver, handOver } from './queue';
export { isWatched, nextCheckMs } from './schedule';
export { sourceMistakes } from './source-mistakes';
export * from './sourced-feeds';
export { watchFolder } from './watch-folder';
