import { dirname } from 'node:path';
import { ignoreError } from '../../common/index.ts';
import { checkEnvFiles } from '../compose/compose-env.ts';
import type { Variables } from '../compose/interpolate.ts';
import { asMapping } from '../compose/merge.ts';
import { type ComposeModel, type ModelRequest, mapValues, type Services } from '../compose/model.ts';
import { type WrittenModel, withErrorLocation } from '../compose/written-model.ts';
import { checkShared } from '../isolation/check-shared.ts';
import { checkPortCount } from '../isolation/own-ports.ts';
import { type PortVariable, portOnBothSides, portVariablesOf } from '../isolation/port-variables.ts';
import { servicesToRun } from '../isolation/services-to-run.ts';
import { withStandIns } from '../mocks/stand-in-services.ts';
import { requestedPorts } from '../ports.ts';
import type { Runtime } from '../runtime.ts';
import { statesOf } from '../state/service-state.ts';
import { checkRelayed } from '../traffic/relays.ts';
import type { StackDescription } from './protocol.ts';

/** A workflow's files before isolation. */
export interface DeclaredStack {
  /** The model that the developer's own `docker compose up` would start. */
  model: ComposeModel;
  /** The services of the first file alone, if override files may have replaced their ports. */
  firstFile: Services;
  /** The values of secrets that come from the variables of an included project. */
  secretVariables: Variables;
  /** The variables that get a port for each stack. */
  managedVariables: PortVariable[];
  /** The variables that keep their value in the Compose file, although their port moves. */
  unchangedVariables: PortVariable[];
}

export function modelRequestOf(
  description: StackDescription,
  dir: string,
  ports: Record<string, string | undefined>,
): ModelRequest {
  const variables = Object.entries({ ...process.env, ...description.env, ...ports, STACK_DIR: dir });
  return {
    files: description.composeFiles,
    profiles: description.profiles,
    variables: Object.fromEntries(variables.filter(([, value]) => value !== undefined)),
  };
}

/** Throws when the files have a fault, or ask for what the runtime cannot do or cannot keep apart. */
export async function readDeclaredStack(
  description: StackDescription,
  runtime: Runtime,
  dir: string,
): Promise<DeclaredStack> {
  const { composeFiles, envFile, env, relayed, shared } = description;
  const { reader } = runtime;
  const written = await reader.readAsWritten(modelRequestOf(description, dir, {}));
  withErrorLocation(composeFiles, [], () => checkNames(description, written));
  const all = portVariablesOf(written);

  const shellPorts = Object.fromEntries(all.map(({ name }) => [name, process.env[name]]));
  const request = modelRequestOf(description, dir, shellPorts);
  const resolved = await reader.resolve(request).catch(ignoreError('resolving the Compose files without ports'));
  // A file that was written for Soundstage may not resolve while its ports have no value.
  const read = resolved ?? (await withPlaceholderPorts(description, runtime, dir, all));
  const found = withErrorLocation(composeFiles, [], () => withStandIns(read, description, runtime.inContainers));
  const services = withErrorLocation(composeFiles, [], () => {
    const toRun = servicesToRun(found.services);
    runtime.check({ ...found, services: toRun }, shared);
    checkShared(shared, written, found);
    statesOf({ ...found, services: toRun }, { ...description, ...runtime, dir });
    checkPortCount(toRun);
    checkRelayed(relayed, toRun);
    return toRun;
  });

  if (runtime.inContainers) {
    const enabled = Object.keys(services).map((name) => written.services[name] ?? {});
    checkEnvFiles(enabled, dirname(composeFiles[0]), request.variables);
  }

  const variables = all.filter(({ service }) => Object.hasOwn(services, service));
  const unchangedVariables = variables.flatMap((variable) => {
    const isForSoundstage = Object.hasOwn(env, variable.name) || services[variable.service]?.['x-process'];
    const port = resolved && !isForSoundstage && portOnBothSides(variable, services);
    return port ? [{ ...variable, target: port.target }] : [];
  });
  const managedVariables = variables.filter(({ name }) => !unchangedVariables.some((other) => other.name === name));
  withErrorLocation(envFile ? [envFile] : composeFiles, [], () => requestedPorts(namesOf(managedVariables), env));

  // The first file need not be valid by itself. Then it declares nothing.
  const first =
    composeFiles.length > 1 &&
    (await reader
      .resolve({ ...request, files: [composeFiles[0]] })
      .catch(ignoreError('resolving the first Compose file')));
  return {
    model: { ...found, services },
    firstFile: first ? first.services : {},
    secretVariables: secretVariablesOf(written),
    managedVariables,
    unchangedVariables,
  };
}

export function namesOf(variables: PortVariable[]): string[] {
  return [...new Set(variables.map(({ name }) => name))];
}

async function withPlaceholderPorts(
  description: StackDescription,
  runtime: Runtime,
  dir: string,
  variables: PortVariable[],
): Promise<ComposeModel> {
  const placeholders = Object.fromEntries(namesOf(variables).map((name, index) => [name, String(index + 1)]));
  const model = await runtime.reader.resolve(modelRequestOf(description, dir, placeholders));
  const isPlaceholder = (port: number | undefined): boolean => Object.values(placeholders).includes(String(port));
  const services = mapValues(model.services, (service) => ({
    ...service,
    ports: service.ports.map((port) => (isPlaceholder(port.published) ? { ...port, published: undefined } : port)),
  }));
  return { ...model, services };
}

/**
 * The variables that secrets and configs take their values from. Compose gives the values only in the model as written.
 */
function secretVariablesOf({ secrets, configs }: WrittenModel): Variables {
  const all = [secrets, configs].flatMap((entries) => Object.values(asMapping(entries))).map(asMapping);
  const values = all.map(({ environment, content, 'x-#value': value = content }) => [environment, value]);
  return Object.fromEntries(values.filter((pair) => pair.every((text) => typeof text === 'string')));
}

function checkNames({ profiles = [], baseUrlService }: StackDescription, { services, include }: WrittenModel): void {
  if (include) return;
  const known = Object.values(services).flatMap((service) => service.profiles ?? []);
  const unknown = profiles.find((profile) => profile !== '*' && !known.includes(profile));
  if (unknown && !known.some((profile) => profile.includes('$')))
    throw new Error(`no service has the profile "${unknown}".`);
  const names = Object.keys(services);
  if (baseUrlService && !names.includes(baseUrlService))
    throw new Error(`baseUrlService is "${baseUrlService}", which is no service here. Use one of ${names.join(', ')}.`);
}
