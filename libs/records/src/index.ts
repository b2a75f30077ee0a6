export * from './accepted-set-types';
