import { subscribe } from 'node:diagnostics_channel';
import type { AddressInfo, Server } from 'node:net';
import { HOST } from '../../probes.ts';
import { type Endpoint, endpointAt, endpointOf, originOf } from './endpoint.ts';
import { type AddressGuard, refusalOf } from './guard.ts';

/** The servers that fixtures and specs have started in this process. */
const ownServers = new Set<Endpoint>();

export function noteOwnServers(): void {
  subscribe('tracing:net.server.listen:asyncEnd', (message) => {
    const { port } = (message as { server: Server }).server.address() as AddressInfo;
    ownServers.add(endpointAt(HOST, port));
  });
}

/** Throws when a spec has set a `baseURL` outside the stack. The browser may be up, so it is too late to guard it. */
export function checkBaseUrl(baseURL: string | undefined, guard: AddressGuard): void {
  const endpoint = endpointOf(baseURL);
  if (!baseURL || !endpoint || guard.covers(endpoint) || ownServers.has(endpoint)) return;
  throw refusalOf({ origin: originOf(baseURL), source: "the spec's own baseURL" }, guard.cause, 'Every request');
}
