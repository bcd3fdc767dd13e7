import type { Services } from '../compose/model.ts';
import type { ComposeService, Mount } from '../compose/service.ts';
import { isInside, isInsideAny, realPathOf, statOf } from './host-paths.ts';

/* These functions find what a container would share with the host, and what no copy can replace. */

const ENGINE_SOCKET = /(^|[\\/])(docker|podman|containerd)(\.raw)?\.sock$|[\\/]pipe[\\/]docker/i;
const ENGINE_SOCKET_PLACES = ['/var/run/docker.sock', '/run/docker.sock'];
const SOCKET_FOLDERS = ['/var/run', '/run'];
const KERNEL_FOLDERS = ['/dev', '/proc', '/sys'];

/**
 * Returns a message for each setting that cannot be isolated, with the change to make. `sharedFolders` are absolute.
 */
export function findInseparable(services: Services, sharedFolders: string[]): string[] {
  const containers = Object.values(services).flatMap(({ container_name }) => container_name ?? []);
  return Object.entries(services).flatMap(([name, service]) => {
    const mounts = (service.volumes ?? []).filter(({ type }) => type === 'bind' || type === 'npipe');
    const unshared = mounts.filter(
      ({ source = '' }) => !isInsideAny(realPathOf(source), sharedFolders.map(realPathOf)),
    );
    const problems = [
      ...settingProblems(service, containers),
      ...unshared.flatMap((one) => mountProblem(one, service) ?? []),
    ];
    return problems.map((problem) => `services.${name} ${problem}`);
  });
}

function* settingProblems(service: ComposeService, ownContainers: string[]): Generator<string> {
  if (service.network_mode === 'host')
    yield 'has network_mode: host, so it would take the ports of this machine, and reach the servers on it. ' +
      'Remove that, list its ports under "ports", and have it call other services by their names.';
  if (service.use_api_socket)
    yield "has use_api_socket, so it would see every stack's containers and your own. Remove that, or leave the service out.";
  if (service.provider)
    yield 'comes from a provider, outside Docker, so all stacks would share it. Give it an image in an override file.';

  const joined = [service.network_mode, service.pid, service.ipc, ...(service.volumes_from ?? [])].flatMap(
    (value) => /^container:([^:]+)/.exec(String(value))?.[1] ?? [],
  );
  const linked = Array.isArray(service.external_links) ? service.external_links.map((link) => link.split(':')[0]) : [];
  for (const container of [...joined.filter((name) => !ownContainers.includes(name)), ...linked])
    yield `uses the container ${container}, which is no part of the stack. Make it a service, and refer to that.`;
}

/** Whether a path of the host is the engine's socket, or a folder above it. */
export function reachesEngineSocket(source: string): boolean {
  const sockets = [...ENGINE_SOCKET_PLACES, /^unix:\/\/(.+)/.exec(process.env.DOCKER_HOST ?? '')?.[1] ?? []].flat();
  return ENGINE_SOCKET.test(source) || sockets.some((socket) => isInside(realPathOf(socket), realPathOf(source)));
}

function mountProblem({ source = '', type, read_only }: Mount, service: ComposeService): string | undefined {
  const path = realPathOf(source);
  const share = `add shared: { folders: [${JSON.stringify(source).replaceAll('"', "'")}] } to the Soundstage config`;
  if (reachesEngineSocket(source)) {
    const separate = /traefik/.test(service.image ?? '')
      ? `Add "--providers.docker.constraints=Label(\`com.docker.compose.project\`,\`\${COMPOSE_PROJECT_NAME}\`)" to its command, ` +
        `so that it routes only to its own stack, and then ${share}.`
      : 'Leave the service out of the tests, with "scale: 0" in an override file. Or limit it to the containers with the label ' +
        `com.docker.compose.project=\${COMPOSE_PROJECT_NAME}, and then ${share}.`;
    return `mounts the Docker socket (${source}), so it would see every stack's containers and your own, also when the mount is read-only. ${separate}`;
  }

  const stats = statOf(path);
  const holdsSockets =
    stats?.isDirectory() &&
    SOCKET_FOLDERS.some((folder) => isInside(source, folder)) &&
    !isInside(source, '/run/media');
  if (type === 'npipe' || stats?.isSocket() || stats?.isFIFO() || holdsSockets)
    return `mounts ${source}, through which it would call a server on this machine. Remove the mount, or ${share}.`;
  const isKernels = isInsideAny(path, KERNEL_FOLDERS) && !isInside(path, '/dev/shm') && !stats?.isCharacterDevice();
  if (isKernels && !read_only) return `can write to ${source}, which cannot be copied. Mount it with :ro, or ${share}.`;
  return undefined;
}
