import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { EgressSettings } from './settings';

export class AddressRefused extends Error {
  constructor(host: string) {
    // The address stays out of the message: it would tell a tenant about the operator's network.
    super(`${host} is not a public address. The operator can allow it with FEEDWRIGHT_EGRESS_ALLOW.`);
  }
}

export type AddressRule = (host: string, address: string) => boolean;

export const anyAddress: AddressRule = () => true;

export function publicOrAllowed({ allowedHosts, allowedNetworks }: EgressSettings): AddressRule {
  const networks = allowedNetworks.map((network) => ipaddr.parseCIDR(network));
  return (host, text) => {
    const address = ipaddr.process(text);
    const isIn = (network: ReturnType<typeof ipaddr.parseCIDR>): boolean =>
      network[0].kind() === address.kind() && address.match(network);
    // ipaddr.js also calls unassigned IPv6 space unicast, and that includes ::127.0.0.1.
    const isAssigned = address.kind() === 'ipv4' || isIn(ipaddr.parseCIDR('2000::/3'));
    const isPublic = isAssigned && address.range() === 'unicast';
    return isPublic || networks.some(isIn) || allowedHosts.includes(host.toLowerCase());
  };
}

/** The addresses of a host that may be reached. Connect to these, never to the name: DNS can change its answer. */
export async function reachableAddresses(
  hostInUrl: string,
  mayReach: AddressRule,
): Promise<[LookupAddress, ...LookupAddress[]]> {
  const host = hostInUrl.replace(/^\[(.*)]$/, '$1');
  const [first, ...rest] = (await lookup(host, { all: true })).filter(({ address }) =>
    mayReach(host, address),
  );
  if (!first) throw new AddressRefused(host);
  return [first, ...rest];
}

export function checkedLookup(mayReach: AddressRule): LookupFunction {
  return (host, { all }, callback) => {
    reachableAddresses(host, mayReach).then(
      (found) => (all ? callback(null, found) : callback(null, found[0].address, found[0].family)),
      (error: Error) => callback(error, ''),
    );
  };
}
