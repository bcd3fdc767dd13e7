import { HOST } from '../probes.ts';
import type { ServiceInfo } from '../runtime.ts';
import type { TrafficRule } from './relay-program.ts';
import { relayOf } from './relays.ts';

const LONGEST_DELAY_MS = 600_000;

/** The relays of a running stack. A relay's first port takes its rules, and the others stand in for its service's. */
export class Traffic {
  readonly #relayed: string[];
  readonly #infoOf: (service: string) => ServiceInfo;
  readonly #shaped = new Set<string>();

  constructor(relayed: string[], infoOf: (service: string) => ServiceInfo) {
    this.#relayed = relayed;
    this.#infoOf = infoOf;
  }

  /** The services whose traffic is delayed or dropped. */
  get shaped(): string[] {
    return [...this.#shaped];
  }

  /** Leaves out the relays, and gives their addresses to their services. */
  asCallersSee(services: string[]): Record<string, ServiceInfo> {
    const relays = this.#relayed.map(relayOf);
    const seen = (name: string): ServiceInfo => {
      if (!this.#relayed.includes(name)) return this.#infoOf(name);
      const { ports, internalHost } = this.#infoOf(relayOf(name));
      const own = this.#infoOf(name);
      const relayedPorts = ports.slice(1).map((port, index) => ({ ...port, direct: own.ports[index]?.published }));
      return { ...own, ports: relayedPorts, internalHost };
    };
    return Object.fromEntries(services.filter((name) => !relays.includes(name)).map((name) => [name, seen(name)]));
  }

  async shape(service: string, rule: TrafficRule): Promise<void> {
    const { delayMs = 0, drop = 'all' } = rule;
    if (!this.#relayed.includes(service))
      throw new Error(`The traffic of ${service} cannot be changed. Add relayed: ['${service}'] to its workflow.`);
    if (typeof delayMs !== 'number' || !(delayMs >= 0 && delayMs <= LONGEST_DELAY_MS))
      throw new Error(`Give a delay from 0 to ${LONGEST_DELAY_MS} milliseconds.`);
    if (drop !== 'all' && drop !== 'replies') throw new Error(`Cannot drop "${drop}". Use "all" or "replies".`);

    const control = `http://${HOST}:${this.#infoOf(relayOf(service)).ports[0]?.published}`;
    await (await fetch(control, { method: 'PUT', body: JSON.stringify(rule) })).text();
    if (rule.delayMs || rule.drop) this.#shaped.add(service);
    else this.#shaped.delete(service);
  }
}
