import { checkDependencies } from './dependencies.ts';
import { interpolateAll, type Variables } from './interpolate.ts';
import { isMapping, type Mapping, partsOf } from './merge.ts';
import { naming, readProject } from './project.ts';
import { type ComposeService, serviceSchema } from './service.ts';

/** The services of a Compose file, with its override files, that a set of profiles enables. */
export class ComposeFile {
  /** Whether it takes in further services with `include`, which only Compose itself reads. */
  readonly hasIncludes: boolean;
  /** Of all its services, whether enabled or not. */
  readonly names: string[];
  readonly #paths: readonly string[];
  readonly #services: [string, Mapping][];

  constructor(paths: readonly string[], profiles: readonly string[]) {
    this.#paths = paths;
    const project = readProject(paths);
    const all = Object.entries(project.services);
    this.hasIncludes = Boolean(project.include);
    this.names = Object.keys(project.services);
    this.#services = all.filter(([, service]) => service.profiles?.some((name) => profiles.includes(name)) ?? true);
    naming(paths, [], () => {
      const unknown = profiles.find((profile) => !all.some(([, service]) => service.profiles?.includes(profile)));
      if (unknown) throw new Error(`no service has the profile "${unknown}".`);
      if (this.#services.length === 0) throw new Error('no service is enabled.');
    });
  }

  /** The variables that hold published ports: those on the host's side under `ports`, whose names end in PORT. */
  portVariables(): string[] {
    const hostSides = this.#services.flatMap(([, { ports }]) => (Array.isArray(ports) ? ports.map(hostSideOf) : []));
    return [...new Set(JSON.stringify(hostSides).match(/(?<=\$\{?)\w*PORT\b/g))];
  }

  services(variables: Variables): Record<string, ComposeService> {
    const entries = this.#services.map(([name, service]) => [
      name,
      naming(this.#paths, ['services', name], () => serviceSchema.parse(interpolateAll(service, variables))),
    ]);
    return naming(this.#paths, [], () => checkDependencies(Object.fromEntries(entries), this.hasIncludes));
  }
}

function hostSideOf(port: unknown): unknown {
  if (isMapping(port)) return port.published ?? port.target;
  const parts = partsOf(String(port));
  return parts.at(-2) || parts.at(-1);
}
