import { type ContainerRuntimeClient, getContainerRuntimeClient } from 'testcontainers';
import { currentEngine, type EngineVariables, engineId } from './engine.ts';

export type Engine = ContainerRuntimeClient['container']['dockerode'];

let connecting: Promise<ContainerRuntimeClient> | undefined;

/**
 * Connects to `chosen`, or else to the engine of `docker context`, which testcontainers does not read. The first call
 * decides for the whole process.
 */
export function engineClient(chosen?: EngineVariables): Promise<ContainerRuntimeClient> {
  connecting ??= connect(chosen ?? currentEngine());
  return connecting;
}

export async function engineApi(): Promise<Engine> {
  return (await engineClient()).container.dockerode;
}

async function connect(variables: EngineVariables): Promise<ContainerRuntimeClient> {
  Object.assign(process.env, variables);
  // Inside a container, testcontainers would pull an image to find the host. The kit always uses 127.0.0.1.
  process.env.TESTCONTAINERS_HOST_OVERRIDE ??= '127.0.0.1';
  const client = await getContainerRuntimeClient();
  const { dockerode } = client.container;
  const { socketPath } = dockerode.modem as { socketPath?: string };
  const host = variables.DOCKER_HOST;
  if (!host || host === `unix://${socketPath}` || (await dockerode.info()).ID === engineId()) return client;
  throw new Error(
    `testcontainers has chosen another engine than ${host}, which "docker" uses. Remove tc.host from ~/.testcontainers.properties.`,
  );
}
