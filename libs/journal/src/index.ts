export * from './decide';
export * from './due-step';
export * from './import-state';
export { lastImportOfFeed, lastValidatedFile, waitingImports } from './projection';
export * from './rebuild';
export { append, execute, executeIn, readImport, readStream, StreamMoved } from './streams';
