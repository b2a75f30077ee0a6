export type * from '@feedwright/contracts';
export * from './body';
export * from './client';
export * from './transport';
