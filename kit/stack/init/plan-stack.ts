import { dirname, join } from 'node:path';
import { messageOf } from '../../common/index.ts';
import { readDotEnv } from '../compose/compose-env.ts';
import { readEnvFile } from '../compose/env-file.ts';
import type { Variables } from '../compose/interpolate.ts';
import type { ComposeFiles, ComposeReader, ModelRequest } from '../compose/model.ts';
import type { WrittenModel } from '../compose/written-model.ts';
import type { SoundstageConfig } from '../config.ts';
import { dockerComposeReader } from '../docker/compose-reader.ts';
import { engineProblem, hasCompose } from '../docker/engine.ts';
import { findInseparable } from '../isolation/inseparable.ts';
import { isAlwaysBuilt } from '../isolation/own-images.ts';
import { portVariablesOf } from '../isolation/port-variables.ts';
import { builtInReader } from '../process/compose-reader.ts';
import { type Plan, pathFrom, shown } from './plan.ts';
import { type Declarations, declareIn, overrideFileWith } from './services/declare.ts';
import { findState } from './services/find-state.ts';
import type { FrontDoor } from './services/front-door.ts';
import { JOB, type KnownService } from './services/kinds.ts';
import { readServices } from './services/read-services.ts';

const OVERRIDE_FILE = 'compose.soundstage.yml';

/** How the project starts Compose. The paths are absolute. */
export interface ComposeSettings {
  files: string[];
  profiles?: string[];
  envFile?: string;
  env?: Record<string, string>;
}

export interface ComposeProject extends ComposeSettings {
  services: KnownService[];
  asWritten: WrittenModel;
  reader: ComposeReader;
  request: ModelRequest;
  /** The variables from all sources, with `.env`. */
  variables: Variables;
}

export async function readComposeProject(settings: ComposeSettings): Promise<ComposeProject> {
  const { files, env, envFile } = settings;
  const reader = hasCompose() ? dockerComposeReader : builtInReader;
  const given = { ...process.env, ...env, ...(envFile && readEnvFile(envFile)) };
  const request = { files: files as ComposeFiles, variables: given };
  const asWritten = await reader.readAsWritten(request);
  const variables = { ...readDotEnv(dirname(request.files[0]), given), ...given };
  const services = readServices(asWritten, request.files[0], variables);
  return { ...settings, services, asWritten, reader, request, variables };
}

export function profilesOf({ profiles }: KnownService): string[] {
  return Array.isArray(profiles) ? profiles : [];
}

export function enabledServices({ services, profiles, variables }: ComposeProject): KnownService[] {
  const active = profiles?.length ? profiles : (variables.COMPOSE_PROFILES?.split(',') ?? []);
  const isActive = (name: string): boolean => active.includes(name) || active.includes('*');
  return services.filter((service) => profilesOf(service).length === 0 || profilesOf(service).some(isActive));
}

export interface StackChoices {
  /** The folder of the Soundstage config. */
  root: string;
  frontDoor: FrontDoor | undefined;
  /** Whether the Compose files may be edited. If not, an override file takes the new keys. */
  mayEdit: boolean;
  /** The path at which the front door has said so far that it is ready. */
  readyPath?: string;
}

/** Plans what the Compose files need, and returns the Soundstage config for them. */
export async function planStack(
  project: ComposeProject,
  { root, frontDoor, mayEdit, readyPath }: StackChoices,
): Promise<Plan & { config: SoundstageConfig }> {
  const { files, profiles, envFile, env = {} } = project;
  const enabled = enabledServices(project);
  const jobs = enabled.filter((service) => service !== frontDoor?.service && looksLikeJob(service, project.services));
  const state = findState(enabled.filter((service) => !jobs.includes(service) && !isJob(service, enabled)));
  const declarations: Declarations = Object.fromEntries([
    ...jobs.map(({ name }) => [name, { 'x-one-off': true }]),
    ...Object.entries(state.states).map(([name, value]) => [name, { 'x-state': value }]),
  ]);
  const door = frontDoor?.service;
  if (readyPath && door && !door.healthcheck && !door['x-ready'])
    declarations[door.name] = { ...declarations[door.name], 'x-ready': readyPath };
  const { changes, rest } = declareIn(mayEdit ? files : [], declarations);
  // In the user's own file, this key would change what their `docker compose up` does.
  const stale = enabled.filter((service) => service.build && !isAlwaysBuilt(service));
  for (const { name } of stale) rest[name] = { ...rest[name], pull_policy: 'build' };
  const override = Object.keys(rest).length > 0 ? [join(root, OVERRIDE_FILE)] : [];

  const names = (services: KnownService[]): string => services.map(({ name }) => name).join(', ');
  const unset = unsetVariables(project, enabled);
  const runners = enabled.filter(
    ({ name, repository }) => /^(playwright|e2e(-tests?)?)$/.test(name) || /playwright$/.test(repository),
  );
  const containersOnly = enabled.filter((service) => !service['x-process'] && !service['x-mock']);
  const noDocker = containersOnly.length > 0 && engineProblem();
  const notes = [
    ...(await obstacles(project)),
    frontDoor &&
      `Tests open ${frontDoor.service.name}, because ${frontDoor.why}. If that is the wrong service, change baseUrlService in the Soundstage config.`,
    enabled.length === 0 &&
      project.services.length > 0 &&
      'Every service has a profile. Enable some with profiles in the Soundstage config.',
    runners.length > 0 &&
      `Every stack would also start ${names(runners)}, which seems to run the tests. Give it a profile in the Compose file.`,
    ...state.notes,
    jobs.length > 0 &&
      `These look like jobs, so tests wait for their end: ${names(jobs)}. Remove x-one-off from one that stays up.`,
    stale.length > 0 &&
      `${shown(join(root, OVERRIDE_FILE))} makes each run build today's sources, and leave your own image alone: ${names(stale)}.`,
    unset.length > 0 &&
      `Give these a value in ${shown(envFile ?? join(dirname(files[0] ?? ''), '.env'))}, or under env in the Soundstage config: ${unset.join(', ')}.`,
    noDocker &&
      `This stack needs Docker, but ${noDocker.cause}. ${noDocker.fix}, or give these an x-process block: ${names(containersOnly)}.`,
  ];
  const [composeFile = '', ...overrideFiles] = [...files, ...override].map((file) => pathFrom(root, file));
  return {
    changes: [...changes, ...override.map((path) => ({ path, after: overrideFileWith(rest) }))],
    notes: notes.filter((note) => typeof note === 'string'),
    config: {
      composeFile,
      ...(overrideFiles.length > 0 && { overrideFiles }),
      ...(profiles?.length && { profiles }),
      ...(envFile && { envFile: pathFrom(root, envFile) }),
      ...(Object.keys(env).length > 0 && { env }),
      ...(frontDoor && { baseUrlService: frontDoor.service.name }),
    },
  };
}

function isJob({ name, 'x-one-off': isMarked }: KnownService, all: KnownService[]): boolean {
  return isMarked ?? all.some(({ depends_on }) => depends_on[name]?.condition === 'service_completed_successfully');
}

function looksLikeJob(service: KnownService, all: KnownService[]): boolean {
  if (service.ports.length > 0 || service.healthcheck || service['x-one-off'] === false || isJob(service, all))
    return false;
  if (/\b(sleep infinity|tail -f)/.test([service.entrypoint, service.command].flat().join(' '))) return false;
  return (
    JOB.test(service.name) ||
    service.image?.startsWith('wordpress:cli') ||
    (restarts(service) === false && all.some(restarts))
  );
}

/** Whether a service has a restart policy, in either spelling. Undefined if the file does not say. */
function restarts({ restart, deploy }: KnownService): boolean | undefined {
  const policy = deploy?.restart_policy?.condition ?? restart;
  return policy === undefined ? undefined : !['no', 'none', 'false'].includes(policy);
}

/** Notes on what would stop the first run. */
async function obstacles({ reader, request, profiles }: ComposeProject): Promise<string[]> {
  try {
    const { services } = await reader.resolve({ ...request, profiles: profiles?.length ? profiles : undefined });
    return findInseparable(services, []).map((problem) => `No stack starts until this is changed: ${problem}`);
  } catch (error) {
    return [`The Compose file cannot be resolved yet. ${messageOf(error)}`];
  }
}

/** The variables with no default, and no value in an env file or the shell. */
function unsetVariables({ asWritten, variables }: ComposeProject, enabled: KnownService[]): string[] {
  const provided = ['STACK_DIR', 'COMPOSE_PROJECT_NAME', ...portVariablesOf(asWritten).map(({ name }) => name)];
  const uses = JSON.stringify(enabled.map(({ name }) => asWritten.services[name]))
    .replaceAll('$$', '')
    .matchAll(/\$(?:([A-Za-z_]\w*)|\{(\w+)(?:\}|:?\?))/g);
  const names = new Set([...uses].map(([, bare, braced]) => bare ?? braced ?? ''));
  return [...names].filter((name) => !(name in variables) && !provided.includes(name));
}
