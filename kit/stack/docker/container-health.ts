import type { ContainerRuntimeClient } from 'testcontainers';
import { ignoreError } from '../../common/index.ts';
import { holdsConnections } from '../probes.ts';
import { engineClient } from './engine-client.ts';

export type Container = ReturnType<ContainerRuntimeClient['container']['getById']>;
export type Details = Awaited<ReturnType<ContainerRuntimeClient['container']['inspect']>>;

/**
 * Runs the container's health check now, because the engine would only run it after its interval. A port must be open
 * as well: this early, the checks of the official database images pass on a set-up server that has no port.
 * `isAwaited` says that another service waits for this container to be healthy.
 */
export async function isHealthy(
  container: Container,
  details: Details,
  published: number[],
  isAwaited: boolean,
): Promise<boolean> {
  // One open port is enough, because Compose files often publish a port that stays closed, such as a debugger's.
  const hasOpenPort = async (): Promise<boolean> => (await Promise.all(published.map(holdsConnections))).some(Boolean);
  const [form, ...words] = details.Config.Healthcheck?.Test ?? [];
  if (form !== 'CMD' && form !== 'CMD-SHELL') return published.length === 0 || hasOpenPort();

  if ((await exec(container, form === 'CMD' ? words : ['/bin/sh', '-c', ...words])).exitCode !== 0) return false;
  if (published.length > 0 ? await hasOpenPort() : !isAwaited || (await listens(container, details))) return true;
  return (await container.inspect()).State.Health?.Status === 'healthy';
}

/** Whether the container listens on one of the ports that its image exposes. It is true if the image exposes none. */
async function listens(container: Container, details: Details): Promise<boolean> {
  const exposed = Object.keys(details.Config.ExposedPorts ?? {}).map((port) => Number.parseInt(port, 10));
  if (exposed.length === 0) return true;
  const { output } = await exec(container, ['cat', '/proc/net/tcp', '/proc/net/tcp6']);
  const listening = [...output.matchAll(/:([\dA-F]{4}) 0+:0000 0A /g)].map(([, hex]) => Number(`0x${hex}`));
  return exposed.some((port) => listening.includes(port));
}

async function exec(container: Container, command: string[]): Promise<{ exitCode: number; output: string }> {
  const { container: containers } = await engineClient();
  const result = await containers.exec(container, command, { log: false }).catch(ignoreError('probing a container'));
  return result ?? { exitCode: 1, output: '' };
}
