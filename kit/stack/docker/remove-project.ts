import { debugLog, ignoreError } from '../../common/index.ts';
import { STOP_GRACE_SECONDS } from '../runtime.ts';
import { engineApi } from './engine-client.ts';

export const PROJECT_LABEL = 'com.docker.compose.project';

export function projectLabel(id: string): string {
  return `${PROJECT_LABEL}=${id}`;
}

/** The Compose projects that have a container, network or volume. */
export async function projectsStartingWith(prefix: string): Promise<string[]> {
  const engine = await engineApi();
  const filters = { label: [PROJECT_LABEL] };
  const objects = [
    ...(await engine.listContainers({ all: true, filters })),
    ...(await engine.listNetworks({ filters })),
    ...((await engine.listVolumes({ filters })).Volumes ?? []),
  ];
  return [...new Set(objects.map(({ Labels }) => Labels?.[PROJECT_LABEL] ?? ''))].filter((name) =>
    name.startsWith(prefix),
  );
}

/** Removes a Compose project by its label, which also works where `up` never returned an environment. */
export async function removeProject(id: string): Promise<void> {
  const engine = await engineApi();
  const filters = { label: [projectLabel(id)] };

  const containers = await engine.listContainers({ all: true, filters });
  await Promise.all(
    containers.map(async ({ Id, Names, State }) => {
      const container = engine.getContainer(Id);
      // Stopping only lets the service write its last lines. The forced removal ends it in any case.
      if (State === 'running')
        await container.stop({ t: STOP_GRACE_SECONDS }).catch(ignoreError('stopping a container'));
      await container.remove({ force: true, v: true }).catch(throwUnlessGone);
      debugLog('docker', `removed the container ${Names[0]}`);
    }),
  );

  const [networks, { Volumes }] = await Promise.all([
    engine.listNetworks({ filters }),
    engine.listVolumes({ filters }),
  ]);
  await Promise.all([
    ...networks.map(({ Id }) => engine.getNetwork(Id).remove().catch(throwUnlessGone)),
    ...(Volumes ?? []).map(({ Name }) => engine.getVolume(Name).remove().catch(throwUnlessGone)),
  ]);
  debugLog('docker', `removed the networks and volumes of ${id}`);
}

function throwUnlessGone(error: { statusCode?: number }): void {
  if (error.statusCode !== 404) throw error;
}
