import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { DockerComposeEnvironment, getContainerRuntimeClient } from 'testcontainers';
import type { CreatedService, Deployment, Runtime, ServiceEvents, StackPlan } from '../runtime.ts';
import { endsWithin } from '../waiting.ts';
import { ContainerService } from './container-service.ts';
import { builtImagesOf, prepareImages } from './images.ts';
import { projectLabel, removeProject } from './remove-project.ts';

interface ContainerEvent {
  Action: 'start' | 'die';
  timeNano: number;
  Actor: { ID: string; Attributes: Record<string, string> };
}

/** How often teardown removes what a `compose up` that is still under way has made. */
const SWEEPS = 20;

class DockerDeployment implements Deployment {
  readonly #plan: StackPlan;
  readonly #events: ServiceEvents;
  /** By their containers' ids. */
  readonly #services = new Map<string, ContainerService>();
  readonly #cancel = new AbortController();
  #files: string[];
  #engineEvents: Readable | undefined;
  #composing: Promise<unknown> = Promise.resolve();

  constructor(plan: StackPlan, events: ServiceEvents) {
    this.#plan = plan;
    this.#events = events;
    this.#files = plan.composeFiles;
  }

  prepare(): Promise<void> {
    const override = { ...this.#plan.override };
    for (const [name, image] of Object.entries(builtImagesOf(this.#plan)))
      override[name] = { ...override[name], image };
    if (Object.keys(override).length > 0) {
      const file = join(this.#plan.dir, '.compose.json');
      writeFileSync(file, JSON.stringify({ services: override }));
      this.#files = [...this.#files, file];
    }
    const { notice } = this.#events;
    return this.#awaitedByDown(
      prepareImages({ plan: this.#plan, files: this.#files, signal: this.#cancel.signal, notice }),
    );
  }

  create(): Promise<Record<string, CreatedService>> {
    return this.#awaitedByDown(
      this.#watch()
        .then(() => this.#compose())
        .then(() => this.#adopt()),
    );
  }

  async down(): Promise<void> {
    this.#cancel.abort();
    // Compose cannot be cancelled through testcontainers.
    for (let sweep = 0; sweep < SWEEPS && !(await endsWithin(500, this.#composing)); sweep++) {
      await removeProject(this.#plan.id).catch(() => {});
    }
    await removeProject(this.#plan.id);
    await Promise.all([...this.#services.values()].map((service) => service.drained()));
    this.#engineEvents?.destroy();
  }

  #awaitedByDown<T>(work: Promise<T>): Promise<T> {
    this.#composing = work.catch(() => {});
    return work;
  }

  /** Follows containers from their first moment, so that the log of one that dies at once is kept. */
  async #watch(): Promise<void> {
    const client = await getContainerRuntimeClient();
    this.#engineEvents = (await client.container.dockerode.getEvents({
      since: 1,
      filters: { type: ['container'], event: ['start', 'die'], label: [projectLabel(this.#plan.id)] },
    })) as Readable;
    createInterface({ input: this.#engineEvents })
      .on('error', () => {})
      .on('line', (line) => {
        const { Action, Actor, timeNano } = JSON.parse(line) as ContainerEvent;
        const service = this.#services.get(Actor.ID);
        if (Action === 'start') service?.started();
        else void service?.died(Number(Actor.Attributes.exitCode), timeNano / 1e9);
      });
  }

  /** Only creates. A failed wait of testcontainers removes the containers with their logs, and misses one that has exited. */
  async #compose(): Promise<void> {
    const { composeFiles, id, profiles, variables } = this.#plan;
    await new DockerComposeEnvironment(dirname(composeFiles[0]), this.#files)
      .withProjectName(id)
      .withProfiles(...profiles)
      .withEnvironment({ ...(variables as Record<string, string>), COMPOSE_PROFILES: '' })
      .withClientOptions({ commandOptions: ['--no-start'] })
      // The supervisor cleans up. Ryuk would end seconds later, changing the network outside the lock.
      .withAutoCleanup(false)
      .up();
  }

  /** Takes one container for each service. Further replicas, and services from `include`, just start. */
  async #adopt(): Promise<Record<string, CreatedService>> {
    const client = await getContainerRuntimeClient();
    const engine = client.container.dockerode;
    const created = new Map<string, CreatedService>();
    const others: string[] = [];
    const filters = { label: [projectLabel(this.#plan.id)] };
    for (const { Id, Labels } of await engine.listContainers({ all: true, filters })) {
      const name = Labels['com.docker.compose.service'] ?? '';
      if (created.has(name) || !Object.hasOwn(this.#plan.services, name)) others.push(Id);
      else {
        const service = new ContainerService(name, Id, this.#plan, client, this.#events);
        this.#services.set(Id, service);
        created.set(name, service);
      }
    }
    await Promise.all(others.map((id) => engine.getContainer(id).start()));
    return Object.fromEntries(created);
  }
}

/** Runs a Compose file on Docker, through testcontainers. */
export const dockerRuntime: Runtime = {
  changesNetwork: true,
  check: () => {},
  deploy: (plan, events) => new DockerDeployment(plan, events),
};
