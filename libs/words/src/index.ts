// What Feedwright tells people, for every interface. The console bundles this and the CLI loads it at
// every start, so it takes no schemas from other packages.
export * from './alerts';
export * from './copy';
export * from './corrections';
export * from './counts';
export * from './figures';
export * from './holds';
export * from './next-steps';
export * from './parts';
export * from './offers';
export * from './problems';
export * from './publishing';
export * from './rehearsals';
export * from './review';
export * from './standing';
export * from './statuses';
