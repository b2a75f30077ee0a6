// Every export of these files is a command, and the API serves each of them.
export * from './catalogs/events';
export * from './catalogs/export';
export * from './catalogs/items';
export * from './catalogs/overrides';
export * from './definitions/define';
export * from './definitions/draft';
export * from './definitions/read';
export * from './fetch-feed';
export * from './imports/decide';
export * from './imports/inspect';
export * from './imports/list';
export * from './imports/problems';
export * from './imports/propose';
export * from './maintenance';
export * from './status';
export * from './subscribers';
export * from './tokens';
