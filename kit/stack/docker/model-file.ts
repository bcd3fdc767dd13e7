import { writeFileSync } from 'node:fs';
import { type ComposeModel, mapValues } from '../compose/model.ts';
import { type ComposeService, replicasOf } from '../compose/service.ts';
import { HOST } from '../probes.ts';

/**
 * The supervisor reads logs from the engine. Some logging drivers do not allow that, and others send logs to a server.
 */
const LOGGING = { driver: 'json-file', options: { 'max-size': '50m', 'max-file': '2' } };

/** Writes a model as a Compose file. It holds secrets, so only this user may read it. */
export function writeModel(path: string, model: ComposeModel, project: string): void {
  const file = { ...model, name: project, services: mapValues(model.services, asComposeReadsIt) };
  // The variables are filled in already, and Compose must not do so again.
  const text = JSON.stringify(file, (_, value) => (typeof value === 'string' ? value.split('$').join('$$') : value), 2);
  writeFileSync(path, text, { mode: 0o600 });
}

/**
 * The service as it is written for Compose. `depends_on` is left out, because the supervisor starts services in order.
 */
function asComposeReadsIt(service: ComposeService): object {
  const { depends_on: _, profiles: __, 'x-process': ___, ...rest } = service;
  const replicas = replicasOf(service);
  const ports = service.ports.map(({ target, protocol, published }) => ({
    target,
    protocol,
    host_ip: HOST,
    published: published && (replicas > 1 ? `${published}-${published + replicas - 1}` : String(published)),
  }));
  // This variable tells restartable.sh not to keep a hook's container up.
  const pre_start = Array.isArray(service.pre_start)
    ? service.pre_start.map((hook) => ({ ...hook, environment: { ...hook.environment, SOUNDSTAGE_HOOK: '1' } }))
    : undefined;
  return { ...rest, ports, pre_start, restart: 'no', logging: LOGGING };
}
