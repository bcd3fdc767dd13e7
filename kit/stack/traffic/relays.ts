import type { ComposeService } from '../compose/service.ts';
import { HOST } from '../probes.ts';
import type { StackPlan } from '../runtime.ts';
import { relayCommand } from './relay-program.ts';

/*
 * A relay is one more service of the stack, which stands between a service and all who call it. So it
 * runs, logs and ends as the others do, on either runtime.
 */

/** In the relay's container, beside the ports that it takes over from its service. */
const CONTROL_PORT = 65_001;

export const relayOf = (service: string): string => `${service}-relay`;

/** The variables for the ports of the relays. Throws for a service that cannot have one. */
export function relayVariables(relayed: string[], services: Record<string, ComposeService>): string[] {
  return relayed.flatMap((name) => {
    const service = Object.hasOwn(services, name) ? services[name] : undefined;
    if (!service?.ports.length) throw new Error(`"${name}" is relayed, but is no enabled service with a port.`);
    if (Object.hasOwn(services, relayOf(name))) throw new Error(`the name ${relayOf(name)} is needed for a relay.`);
    return [CONTROL_PORT, ...service.ports.map(({ target }) => target)].map((target) => variableOf(name, target));
  });
}

const variableOf = (service: string, target: number): string => `${relayOf(service)}:${target}`;

export interface RelayRequest {
  relayed: string[];
  image: string;
  /** The port that each managed variable got, those of `relayVariables` included. */
  ports: Record<string, string>;
  /** Reads the services again, with some variables replaced. */
  reread(changes: Record<string, string>): Record<string, ComposeService>;
}

/** Adds the relays to a plan, and points the other services at them. */
export function withRelays(plan: StackPlan, { relayed, image, ports, reread }: RelayRequest): StackPlan {
  if (relayed.length === 0) return plan;
  const services: Record<string, ComposeService> = {};
  const override: Record<string, object> = {};
  const relayPort = (name: string, target: number): number => Number(ports[variableOf(name, target)]);

  for (const [name, service] of Object.entries(plan.services)) {
    const callees = relayed.filter((other) => other !== name);
    // A process finds another by the variable of its port, and a container by its name.
    const detours = callees.flatMap((callee) =>
      (plan.services[callee]?.ports ?? []).flatMap(({ target, published }) =>
        Object.keys(ports)
          .filter((variable) => Number(ports[variable]) === published)
          .map((variable) => [variable, String(relayPort(callee, target))]),
      ),
    );
    const rerouted = reread(Object.fromEntries(detours))[name] ?? service;
    services[name] = rerouted;
    for (const callee of callees.filter((callee) => rerouted.depends_on[callee]))
      rerouted.depends_on[relayOf(callee)] = { condition: 'service_healthy', required: true };
    if (callees.length > 0 && !service.network_mode)
      override[name] = { links: callees.map((callee) => `${relayOf(callee)}:${callee}`) };
    if (!relayed.includes(name)) continue;

    const own = [CONTROL_PORT, ...service.ports.map(({ target }) => target)].map((target) => ({
      target,
      published: relayPort(name, target),
    }));
    const asProcess = relayCommand(process.execPath, {
      bind: HOST,
      controlPort: relayPort(name, CONTROL_PORT),
      serviceHost: HOST,
      routes: service.ports.map(({ target, published }) => ({
        from: relayPort(name, target),
        to: published || target,
      })),
    });
    const inContainer = relayCommand('node', {
      bind: '0.0.0.0',
      controlPort: CONTROL_PORT,
      serviceHost: name,
      routes: service.ports.map(({ target }) => ({ from: target, to: target })),
    });
    services[relayOf(name)] = {
      ports: own,
      environment: {},
      depends_on: {},
      image,
      'x-ready': '/',
      'x-process': { command: asProcess, environment: {}, working_dir: '.' },
    };
    override[relayOf(name)] = {
      image,
      entrypoint: inContainer.map((word) => word.split('$').join('$$')),
      user: '65534',
      ports: own.map(({ target, published }) => `${HOST}:${published}:${target}`),
      networks: Array.isArray(service.networks) ? service.networks : Object.keys(service.networks ?? { default: null }),
      labels: { 'soundstage.restartable': 'false' },
      healthcheck: { disable: true },
    };
  }
  return { ...plan, services, override };
}
