export * as COMMANDS from './all';
export type { Context, Download, Resources } from './command';
export { pullingOf } from './fetching/pulling';
export { checkFileSize, receiveFile, type IncomingFile } from './imports/receive-file';
export { SHOWN_STATUS } from './imports/standing';
export { openImportWatcher } from './imports/watcher';
