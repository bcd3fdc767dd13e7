import { asMapping } from '../compose/merge.ts';
import { mapValues, type Services } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { reachesEngineSocket } from './inseparable.ts';

/** The labels of Traefik and caddy-docker-proxy. */
const ROUTE_LABEL = /^(traefik|caddy(_\d+)?)(\.|$)/i;
/** The variables by which nginx-proxy finds a container, and by which its companion orders a certificate for one. */
const ROUTE_VARIABLE = /^(VIRTUAL_HOST(_MULTIPORTS)?|(LETSENCRYPT|ACME)_HOST)$/;

/**
 * Removes the labels and variables by which a reverse proxy on the engine finds its backends. The developer's own proxy
 * would otherwise send their traffic to the stack. They are kept if a service mounts the engine's socket, because that
 * service may be the stack's own proxy.
 */
export function withoutProxyRoutes(services: Services): Services {
  if (Object.values(services).some(mountsEngineSocket)) return services;
  // Compose has already merged `label_file` into `labels`, and would read it again.
  return mapValues(services, ({ label_file: _, ...service }) => ({
    ...service,
    // By default Traefik also routes to a container without labels, and an image can bring labels of its own.
    labels: { ...withoutKeys(asMapping(service.labels), ROUTE_LABEL), 'traefik.enable': 'false' },
    environment: withoutKeys(service.environment, ROUTE_VARIABLE),
  }));
}

function mountsEngineSocket({ volumes = [] }: ComposeService): boolean {
  return volumes.some(({ type, source = '' }) => (type === 'bind' || type === 'npipe') && reachesEngineSocket(source));
}

function withoutKeys<T>(record: Record<string, T>, pattern: RegExp): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !pattern.test(key)));
}
