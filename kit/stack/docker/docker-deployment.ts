import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { DockerComposeEnvironment } from 'testcontainers';
import { allEnded, endsWithin, ignoreError, messageOf, readLines } from '../../common/index.ts';
import { type ComposeModel, mapValues } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { copiesNeeded, withCopies } from '../isolation/own-folders.ts';
import type { CreatedService, Deployment, ServiceEvents, StackPlan } from '../runtime.ts';
import type { Folder } from '../state/folders/folder.ts';
import { directNameOf } from '../traffic/relays.ts';
import { withOwnBases } from './base-images.ts';
import { type ComposeCall, causeIn, runCompose } from './compose-command.ts';
import { DockerService } from './docker-service.ts';
import { engineApi } from './engine-client.ts';
import { makeCopies } from './folder-copies.ts';
import { type FolderAccess, withFolderMounts } from './folders/folder-mounts.ts';
import { openContainerFolders } from './folders/open-folders.ts';
import type { HelperOptions } from './helper-container.ts';
import { prepareImages } from './images.ts';
import { isolateContainers } from './isolate-containers.ts';
import { writeModel } from './model-file.ts';
import { projectLabel, removeProject } from './remove-project.ts';
import type { ServiceContainer } from './service-container.ts';
import { createSharedVolumes } from './shared-volumes.ts';
import { releaseStackFolder } from './stack-folder.ts';
import { withWrapper } from './wrapper.ts';

interface ContainerEvent {
  Action: 'start' | 'stop' | 'die';
  timeNano: number;
  Actor: { ID: string; Attributes: Record<string, string> };
}

/** How many times teardown removes the project while a `compose up` is still creating parts of it. */
const EARLY_REMOVALS = 20;

/** One stack on the engine. Compose only ever sees the isolated model, so it can touch nothing else. */
export class DockerDeployment implements Deployment {
  readonly #plan: StackPlan;
  readonly #events: ServiceEvents;
  readonly #cancel = new AbortController();
  readonly #call: ComposeCall & { folder: string };
  readonly #containers: ServiceContainer[] = [];
  readonly #services: Record<string, DockerService> = {};
  readonly #folderAccess: Record<string, FolderAccess> = {};
  #engineEvents: Readable | undefined;
  #helper: HelperOptions | undefined;
  #composing: Promise<unknown> = Promise.resolve();

  constructor(plan: StackPlan, events: ServiceEvents) {
    this.#plan = plan;
    this.#events = events;
    this.#call = {
      files: [join(plan.dir, '.compose.json')],
      folder: dirname(plan.composeFiles[0]),
      profiles: [],
      projectName: plan.id,
      // The shell or `.env` may name the developer's own project.
      variables: { ...plan.variables, COMPOSE_PROJECT_NAME: plan.id },
      signal: this.#cancel.signal,
    };
  }

  prepare(): Promise<void> {
    return this.#awaitedByDown(this.#prepare());
  }

  create(): Promise<Record<string, CreatedService>> {
    return this.#awaitedByDown(
      this.#followEvents()
        .then(() => this.#createContainers())
        .then(() => this.#findContainers()),
    );
  }

  openFolders(): Promise<Record<string, Folder[]>> {
    const services = mapValues(this.#folderAccess, (access, name) => ({
      ...access,
      containerIds: this.#services[name]?.containers.map(({ id }) => id) ?? [],
    }));
    return this.#awaitedByDown(openContainerFolders(services, this.#plan));
  }

  async down(): Promise<void> {
    this.#cancel.abort();
    // Compose cannot be cancelled through testcontainers. The removal after this loop reports any failure.
    for (let round = 0; round < EARLY_REMOVALS && !(await endsWithin(500, this.#composing)); round++) {
      await removeProject(this.#plan.id).catch(ignoreError('removing a stack that is still being created'));
    }
    await removeProject(this.#plan.id);
    await Promise.all(this.#containers.map((container) => container.drained()));
    this.#engineEvents?.destroy();
    if (this.#helper && this.#containers.length > 0)
      await releaseStackFolder(this.#plan.dir, this.#plan.model.services, this.#helper);
  }

  #awaitedByDown<T>(work: Promise<T>): Promise<T> {
    this.#composing = Promise.allSettled([this.#composing, work]);
    return work;
  }

  async #prepare(): Promise<void> {
    const { id: project, dir, shared, declared } = this.#plan;
    const { notice } = this.#events;
    const engine = await engineApi();
    const isolated = isolateContainers(this.#plan);
    const builds = withOwnBases(isolated.services, dir);
    const model = { ...isolated, services: builds.services };
    writeModel(this.#call.files[0], model, project);
    await prepareImages(builds, this.#call, notice);

    const kept = [...shared.folders, dir];
    const image = Object.values(model.services)[0]?.image ?? '';
    this.#helper = { engine, project, image };
    const options = { ...this.#helper, notice, signal: this.#cancel.signal };
    const copies = await makeCopies(copiesNeeded(model.services, kept), options);
    await createSharedVolumes(engine, shared.volumes, declared.volumes);
    const ready = withReadyImages(withCopies(model, copies, kept));
    writeModel(this.#call.files[0], await this.#withAdditions(ready, this.#helper), project);
  }

  /** Adds the wrapper and the volumes for folders. Both depend on what the images hold. */
  async #withAdditions(model: ComposeModel, helper: HelperOptions): Promise<ComposeModel> {
    const { model: planned, states, relayed, relayImage } = this.#plan;
    const images = [...Object.values(model.services).flatMap(({ image }) => image ?? []), relayImage, 'busybox:latest'];
    const services = { ...model.services };
    const add = async (name: string): Promise<void> => {
      const composeName = relayed.includes(name) ? directNameOf(name) : name;
      const service = services[composeName] as ComposeService;
      const options = { ...helper, image: service.image ?? '' };
      const wrapped = await withWrapper(service, options);
      services[composeName] = wrapped;
      const state = states[name];
      if (!state?.isRestored || state.folders.length === 0) return;
      const mounted = await withFolderMounts(name, wrapped, state, options, images);
      services[composeName] = mounted.service;
      this.#folderAccess[name] = mounted.access;
    };
    await allEnded(Object.keys(planned.services).map(add));
    return { ...model, services };
  }

  /** Follows containers from their first moment, so that the log of one that dies at once is kept. */
  async #followEvents(): Promise<void> {
    const engine = await engineApi();
    this.#engineEvents = (await engine.getEvents({
      since: 1,
      filters: { type: ['container'], event: ['start', 'stop', 'die'], label: [projectLabel(this.#plan.id)] },
    })) as Readable;
    void readLines(this.#engineEvents, (line) => {
      if (!line.startsWith('{') || !line.endsWith('}')) return;
      const { Action, Actor, timeNano } = JSON.parse(line) as ContainerEvent;
      const container = this.#containers.find(({ id }) => id === Actor.ID);
      if (Action === 'start') container?.started();
      else if (Action === 'stop') container?.stopped();
      else void container?.died(Number(Actor.Attributes.exitCode), timeNano / 1e9);
    });
  }

  /**
   * Creates the containers without starting them. The kit does its own waiting, because a failed wait of testcontainers
   * removes the containers with their logs, and overlooks a container that has exited.
   */
  async #createContainers(): Promise<void> {
    const { files, folder, variables } = this.#call;
    await new DockerComposeEnvironment(folder, files)
      .withProjectName(this.#plan.id)
      .withEnvironment(variables as Record<string, string>)
      .withClientOptions({ composeOptions: ['--project-directory', folder], commandOptions: ['--no-start'] })
      // The supervisor cleans up. Ryuk would end seconds later, changing the network outside the lock.
      .withAutoCleanup(false)
      .up()
      .catch((error) => {
        throw new Error(causeIn(messageOf(error)).join('\n  '));
      });
  }

  async #findContainers(): Promise<Record<string, CreatedService>> {
    const { id, model, relayed } = this.#plan;
    const engine = await engineApi();
    const all = await engine.listContainers({ all: true, filters: { label: [projectLabel(id)] } });
    return mapValues(model.services, (service, name) => {
      const composeName = relayed.includes(name) ? directNameOf(name) : name;
      const replicas = all
        .filter(
          ({ Labels }) =>
            Labels['com.docker.compose.service'] === composeName && Labels['com.docker.compose.container-number'],
        )
        .map(({ Id }) => engine.getContainer(Id));
      if (replicas.length === 0) throw new Error(`Compose has made no container for ${name}.`);
      const created = new DockerService(replicas, {
        ...{ name, service, events: this.#events },
        isAwaited: Object.values(model.services).some(
          (other) => other.depends_on[name]?.condition === 'service_healthy',
        ),
        compose: (...args) => this.#awaitedByDown(runCompose(this.#call, ...args, composeName)),
      });
      this.#services[name] = created;
      this.#containers.push(...created.containers);
      return created;
    });
  }
}

/** Turns off building and pulling. The images have just been prepared, and `compose up` would do that again. */
function withReadyImages(model: ComposeModel): ComposeModel {
  const services = mapValues(model.services, (service) =>
    service.pull_policy === 'build' || service.pull_policy === 'always'
      ? { ...service, pull_policy: 'never' }
      : service,
  );
  return { ...model, services };
}
