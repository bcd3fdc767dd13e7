import type { Services } from '../compose/model.ts';
import { asLongPort, type ComposePort, tcpPortsOf } from '../compose/service-ports.ts';
import type { WrittenModel } from '../compose/written-model.ts';

/** A variable whose name ends in PORT, and which is the whole of the host's side of a port. */
export interface PortVariable {
  name: string;
  service: string;
  /** The container's port, unless a variable gives that too. */
  target?: number;
}

const WHOLE_SIDE = /^\$(?:(\w*PORT)|\{(\w*PORT)(?::?[-?](?:[^{}]|\{[^{}]*\})*)?\})$/;

/** The name that messages suggest for the variable of a service's port. */
export function suggestedPortVariable(service: string): string {
  return `${service.toUpperCase().replace(/\W/g, '_')}_PORT`;
}

export function portVariablesOf({ services }: WrittenModel): PortVariable[] {
  return Object.entries(services).flatMap(([service, { ports }]) =>
    (Array.isArray(ports) ? ports : []).map(asLongPort).flatMap(({ target, published }) => {
      const [, bare, braced] = WHOLE_SIDE.exec(String(published || target)) ?? [];
      const name = bare ?? braced;
      return name ? [{ name, service, target: Number(target) || undefined }] : [];
    }),
  );
}

/** Whether a service that runs as a process has a port without a variable, which only one stack can have. */
export function hasFixedPort(services: Services, variables: PortVariable[]): boolean {
  return Object.entries(services).some(([name, service]) => {
    const needed = tcpPortsOf(service).filter(({ isMovable }) => !isMovable).length;
    const given = variables.filter((variable) => variable.service === name).length;
    // A stand-in needs a variable only for the port that the app calls.
    return given < (service['x-mock'] ? Math.min(needed, 1) : needed);
  });
}

/**
 * The variable's port, if it has the same number on the host and in the container. The file may then use the variable
 * for either, as in `db:${DB_PORT}`, so a new value could break the stack.
 */
export function portOnBothSides({ service, target }: PortVariable, declared: Services): ComposePort | undefined {
  return declared[service]?.ports.find((port) =>
    target ? port.target === target && port.published === target : (port.published ?? port.target) === port.target,
  );
}
