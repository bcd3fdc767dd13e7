import { basename, dirname } from 'node:path';
import { readDotEnv, readServiceEnv } from '../compose/compose-env.ts';
import { interpolateAll, type Variables } from '../compose/interpolate.ts';
import { type ComposeModel, type ComposeReader, type ModelRequest, mapValues, modelSchema } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';
import { readWrittenModel, withErrorLocation } from '../compose/written-model.ts';

/** Reads Compose files where there is no Compose. */
export const builtInReader: ComposeReader = {
  readAsWritten: async ({ files }) => readWrittenModel(files),
  resolve: async (request) => resolveModel(request),
};

function resolveModel({ files, profiles, projectName, variables: given }: ModelRequest): ComposeModel {
  const folder = dirname(files[0]);
  const variables: Variables = {
    COMPOSE_PROJECT_NAME: basename(folder),
    ...readDotEnv(folder, given),
    ...given,
    ...(projectName && { COMPOSE_PROJECT_NAME: projectName }),
  };
  const active = profiles ?? variables.COMPOSE_PROFILES?.split(',').map((name) => name.trim()) ?? [];
  const { services, include } = readWrittenModel(files);
  if (include) withErrorLocation(files, [], refuseInclude);
  const enabled = Object.entries(services).filter(
    ([, { profiles: own = [] }]) => own.length === 0 || active.some((name) => name === '*' || own.includes(name)),
  );
  const filled = mapValues(Object.fromEntries(enabled), (service, name) =>
    withErrorLocation(files, ['services', name], () => interpolateAll(service, variables)),
  );
  const model = withErrorLocation(files, [], () => modelSchema.parse({ services: filled }));
  return { ...model, services: mapValues(model.services, (service) => withEnvironment(service, folder, variables)) };
}

function refuseInclude(): never {
  throw new Error('the process runtime cannot honour include. Use overrideFiles, or Docker.');
}

/** As Compose does, it moves the content of `env_file` into `environment`, and fills in the names without a value. */
function withEnvironment(service: ComposeService, folder: string, variables: Variables): ComposeService {
  const { env_file: _, 'x-process': block, ...rest } = service;
  const fill = (values: Record<string, string | null | undefined>): ComposeService['environment'] =>
    mapValues(values, (value, name) => value ?? variables[name] ?? null);
  // With a base in another folder, the paths of its env files are not known. The runtime refuses such a service.
  const fromFiles = service.extends ? {} : readServiceEnv(service, folder, variables);
  return {
    ...rest,
    environment: fill({ ...fromFiles, ...service.environment }),
    ...(block && { 'x-process': { ...block, environment: fill(block.environment) } }),
  };
}
