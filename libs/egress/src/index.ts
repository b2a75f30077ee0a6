export { AddressRefused } from './addresses';
export * from './egress';
export type { HttpRequest, HttpResponse } from './http';
export { RequestFailed } from './http';
export { SecretMissing, secretVariable } from './secrets';
export * from './settings';
