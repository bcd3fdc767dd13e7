import { isMapping, partsOf } from '../../stack/compose/merge.ts';
import { naming, type Project } from '../../stack/compose/project.ts';
import { portsSchema } from '../../stack/compose/service-ports.ts';

export interface ManagedPort {
  service: string;
  variable: string;
  /** As the Compose file writes them, so either may be a variable. */
  target: string;
  wasPublished?: string;
}

export interface LiftedPorts {
  managed: ManagedPort[];
  /** Each service's new `ports`. */
  lists: Record<string, string[]>;
}

interface WrittenPort {
  target: string;
  published?: string;
  protocol: string;
}

/** Gives each published port a variable that Soundstage manages, and binds it to this machine alone. */
export function liftPorts({ services }: Project): LiftedPorts {
  const managed: ManagedPort[] = [];
  const lists: Record<string, string[]> = {};
  for (const [service, { ports, 'x-process': asProcess }] of Object.entries(services)) {
    if (!Array.isArray(ports) || ports.length === 0) continue;
    const written = naming([], ['services', service, 'ports'], () => ports.map(parse).flatMap(spread));
    lists[service] = written.map(({ target, published, protocol }) => {
      if (protocol !== 'tcp') return `127.0.0.1::${target}/${protocol}`;
      // The file's own variable may mean the container's port elsewhere in it, unless it was written for Soundstage.
      const own = asProcess ? /^\$\{?(\w*PORT)\b/.exec(published ?? '')?.[1] : undefined;
      const variable = own ?? freeName(service, managed);
      managed.push({ service, variable, target, wasPublished: published });
      return `127.0.0.1:\${${variable}:-}:${target}`;
    });
  }
  return { managed, lists };
}

/** Points addresses such as `localhost:3000`, which a service hands to the browser, at the port's new place. */
export function withMovedPorts(text: string, managed: ManagedPort[]): string {
  return text.replace(/\b(?:localhost|127\.0\.0\.1):(\d+|\$\w+|\$\{[^}]*\})/g, (address, port: string) => {
    const moved = managed.find(({ wasPublished: was }) => was === port || was?.endsWith(`-${port}}`));
    return moved ? `127.0.0.1:\${${moved.variable}:-}` : address;
  });
}

function parse(port: unknown): WrittenPort {
  if (isMapping(port)) {
    const { target, published, protocol = 'tcp' } = port;
    return { target: String(target), published: published ? String(published) : undefined, protocol: String(protocol) };
  }
  const [, mapping = '', protocol = 'tcp'] = /^(.*?)(?:\/(\w+))?$/s.exec(String(port)) ?? [];
  const [target = '', published] = partsOf(mapping).reverse();
  return { target, published, protocol };
}

function spread(port: WrittenPort): WrittenPort[] {
  if (port.protocol !== 'tcp' || !/^\d+-\d+$/.test(port.target)) return [port];
  return portsSchema.parse([port.target]).map(({ target }) => ({ target: String(target), protocol: 'tcp' }));
}

function freeName(service: string, taken: ManagedPort[]): string {
  for (let number = 1; ; number++) {
    const name = `E2E_${service.toUpperCase().replace(/\W/g, '_')}${number > 1 ? `_${number}` : ''}_PORT`;
    if (!taken.some(({ variable }) => variable === name)) return name;
  }
}
