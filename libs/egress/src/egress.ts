import type { LookupFunction } from 'node:net';
import {
  anyAddress,
  checkedLookup,
  publicOrAllowed,
  reachableAddresses,
  type AddressRule,
} from './addresses';
import { httpClient, type HttpRequest } from './http';
import type { HttpResponse } from './response';
import type { EgressSettings } from './settings';

/** The way out for one definition: the hosts that it may reach and the secrets that it may name. */
export interface Egress {
  /** Throws `AddressRefused` or `RequestFailed`. Any status is an answer. */
  request(url: string | URL, request: HttpRequest): Promise<HttpResponse>;
  /** An address of the host, to connect to instead of its name. Throws `AddressRefused`. */
  resolve(host: string): Promise<string>;
  /** For another library's sockets. They skip it for an address written out, so call `resolve` first. */
  lookup: LookupFunction;
  /** Throws `SecretMissing`. */
  secret(name: string): string;
}

export interface Author {
  tenant: string;
  /** The operator may name any address. */
  operator: boolean;
}

/** Call it once for each service: the connections that it keeps open are shared. */
export function openEgress(settings: EgressSettings): (author: Author) => Egress {
  const forOperator = networkUnder(anyAddress);
  const forTenants = networkUnder(publicOrAllowed(settings));
  return ({ tenant, operator }) => ({
    ...(operator ? forOperator : forTenants),
    secret: (name) => settings.secret(tenant, name),
  });
}

function networkUnder(mayReach: AddressRule): Omit<Egress, 'secret'> {
  return {
    request: httpClient(mayReach),
    lookup: checkedLookup(mayReach),
    resolve: async (host) => (await reachableAddresses(host, mayReach))[0].address,
  };
}
