import { networkInterfaces } from 'node:os';
import { portOf } from '../addresses.ts';
import { asMapping } from '../compose/merge.ts';
import type { ComposeService } from '../compose/service.ts';
import type { FoundAddress } from './find-addresses.ts';

/* These functions know the names by which a container calls its host, where the developer's own servers run. */

const GATEWAYS = ['host.docker.internal', 'gateway.docker.internal', 'host.containers.internal', '172.17.0.1'];
const ENGINE_BRIDGE = /^(docker|podman|cni-|br-)/;
const FOR_A_DEBUGGER = /xdebug|debugger|debugpy|debug[_-]?(host|client)/i;

function addressesOf(isWanted: (interfaceName: string) => boolean): string[] {
  return Object.entries(networkInterfaces())
    .flatMap(([name, entries = []]) => (isWanted(name) ? entries : []))
    .flatMap(({ family, internal, address }) => (family === 'IPv4' && !internal ? address : []));
}

/** This machine's addresses on its networks. Unlike a gateway's address, these may also be opened in a browser. */
export function networkAddresses(): string[] {
  return addressesOf((name) => !ENGINE_BRIDGE.test(name));
}

/** All names of this machine except loopback, including the names that a service's `extra_hosts` adds. */
export function hostNamesFor(service?: ComposeService): string[] {
  const known = [...GATEWAYS, ...addressesOf(() => true)];
  const extra = Object.entries(asMapping(service?.extra_hosts))
    // An extra entry for `localhost` has no effect, because the container's own entry comes first.
    .filter(([host, address]) => host !== 'localhost' && ['host-gateway', ...known].includes(String(address)))
    .map(([host]) => host.toLowerCase());
  return [...known, ...extra];
}

/** Throws for a call to a server on this machine, unless `outside` has its URL. `change` is the first remedy to offer. */
export function refuseHostCall(
  service: string,
  { host = '', port, scheme, context }: FoundAddress,
  outside: string[],
  change = 'Make that server a service',
): undefined {
  const isListed = outside
    .map((url) => new URL(url))
    .some((url) => url.hostname === host.toLowerCase() && (!port || port === portOf(url)));
  // A debugger that the service calls back keeps no data.
  if (isListed || FOR_A_DEBUGGER.test(context)) return undefined;
  const url = port ? `${scheme ?? 'tcp'}://${host}:${port}` : `http://${host}`;
  throw new Error(
    `services.${service} calls ${port ? `${host}:${port}` : host}, a server on this machine that is no part of the stack. Tests would change its data. ` +
      `${change}, or add '${url}' to outsideAddresses in the Soundstage config.`,
  );
}
