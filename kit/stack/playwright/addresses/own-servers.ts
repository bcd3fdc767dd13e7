import { subscribe } from 'node:diagnostics_channel';
import type { Server } from 'node:net';
import { HOST } from '../../probes.ts';
import { type Destination, type Endpoint, endpointAt } from './endpoint.ts';

/** The servers that fixtures and specs have started in this process. */
const servers = new Map<Endpoint, Server>();

function note(message: unknown): void {
  const { server } = message as { server: Server };
  const address = server.address();
  if (address && typeof address === 'object') servers.set(endpointAt(HOST, address.port), server);
}

let isTracking = false;

export function trackOwnServers(): void {
  if (!isTracking) subscribe('tracing:net.server.listen:asyncEnd', note);
  isTracking = true;
}

/** The address of this process's own server on the endpoint's port, or undefined if none listens there now. */
export function ownServerAt(endpoint: Endpoint): Destination | undefined {
  const address = servers.get(endpoint)?.address();
  if (!address || typeof address !== 'object') return undefined;
  return { host: ['::', '0.0.0.0'].includes(address.address) ? HOST : address.address, port: address.port };
}
