export { AddressRefused } from './addresses';
export { Cookies } from './cookies';
export * from './egress';
export { isSameSite, RequestFailed, type HttpRequest } from './http';
export { addressIn, BodyIncomplete, retryAfterMs, type HttpResponse } from './response';
export { SecretMissing, secretVariable } from './secrets';
export * from './settings';
