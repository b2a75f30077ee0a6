import { InvalidSetting } from '@feedwright/runtime';
import ipaddr from 'ipaddr.js';
import { secretsIn, type Secrets } from './secrets';

export interface EgressSettings {
  /** Private networks that tenants may reach, in CIDR notation. */
  allowedNetworks: string[];
  /** Host names that tenants may reach wherever they point. */
  allowedHosts: string[];
  /** A function, so that logging or serialising the settings shows no secret. */
  secret: Secrets;
}

const HOST_NAME = /^([a-z\d_-]+\.)*[a-z][a-z\d_-]*$/;

export function readEgressSettings(env: Record<string, string | undefined>): EgressSettings {
  const settings: EgressSettings = { allowedNetworks: [], allowedHosts: [], secret: secretsIn(env) };
  for (const entry of env.FEEDWRIGHT_EGRESS_ALLOW?.toLowerCase().match(/[^,\s]+/g) ?? []) {
    const network = entry.includes('/') ? entry : `${entry}/${entry.includes(':') ? 128 : 32}`;
    if (HOST_NAME.test(entry)) settings.allowedHosts.push(entry);
    else if (ipaddr.IPv4.isValidCIDRFourPartDecimal(network) || ipaddr.IPv6.isValidCIDR(network)) {
      settings.allowedNetworks.push(network);
    } else {
      throw new InvalidSetting(
        `FEEDWRIGHT_EGRESS_ALLOW: "${entry}" is not a host name, an address or a network such as 10.1.0.0/16.`,
      );
    }
  }
  return settings;
}
