import { dirname } from 'node:path';
import { readProjectEnv } from '../compose/compose-env.ts';
import { ComposeFile } from '../compose/compose-file.ts';
import type { Variables } from '../compose/interpolate.ts';
import { naming } from '../compose/project.ts';
import { wishedPorts } from '../ports.ts';
import type { Runtime, StackPlan } from '../runtime.ts';
import { relayVariables, withRelays } from '../traffic/relays.ts';
import type { StackDescription } from './protocol.ts';

type Ports = Record<string, string>;

/** Reads and checks a workflow's files, and makes a plan of them once the ports are known. */
export class StackPlanner {
  /** All that need a port, those of the relays included. */
  readonly portVariables: string[];
  readonly #description: StackDescription;
  readonly #dir: string;
  readonly #file: ComposeFile;

  /** Throws when the files have a fault, or ask for what the runtime cannot do. */
  constructor(description: StackDescription, runtime: Runtime, dir: string) {
    const { composeFiles, envFile, env, profiles, relayed } = description;
    this.#description = description;
    this.#dir = dir;
    this.#file = new ComposeFile(composeFiles, profiles);
    naming(composeFiles, [], () => this.#checkBaseUrlService());
    const names = this.#file.portVariables();
    naming(envFile ? [envFile] : composeFiles, [], () => wishedPorts(names, env));
    const services = this.#file.services(this.#variables(Object.fromEntries(names.map((name) => [name, '1']))));
    naming(composeFiles, [], () => runtime.check(services, this.#file.hasIncludes));
    this.portVariables = [...names, ...naming(composeFiles, [], () => relayVariables(relayed, services))];
  }

  /** The workflow's variables, as its tests see them. */
  envWith(ports: Ports): Record<string, string> {
    const own = this.#file.portVariables();
    const ownPorts = Object.entries(ports).filter(([name]) => own.includes(name));
    return { ...this.#description.env, ...Object.fromEntries(ownPorts) };
  }

  plan(id: string, name: string, ports: Ports): StackPlan {
    const { composeFiles, profiles, relayed, relayImage: image } = this.#description;
    const variables = this.#variables(ports);
    const reread = (changes: Variables): StackPlan['services'] => this.#file.services({ ...variables, ...changes });
    const plan = { id, name, dir: this.#dir, composeFiles, profiles, variables, services: reread({}) };
    return withRelays(plan, { relayed, image, ports, reread });
  }

  #checkBaseUrlService(): void {
    const { baseUrlService } = this.#description;
    const { names, hasIncludes } = this.#file;
    if (baseUrlService && !hasIncludes && !names.includes(baseUrlService))
      throw new Error(
        `baseUrlService is "${baseUrlService}", which is no service here. Use one of ${names.join(', ')}.`,
      );
  }

  #variables(ports: Ports): Variables {
    const given = { ...process.env, ...this.envWith(ports), STACK_DIR: this.#dir };
    return { ...readProjectEnv(dirname(this.#description.composeFiles[0]), given), ...given };
  }
}
