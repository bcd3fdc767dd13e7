import { resolve } from 'node:path';
import { type ComposeModel, mapValues, type Resource } from '../compose/model.ts';
import type { Mount } from '../compose/service.ts';
import { firstWithName } from './own-networks.ts';

/**
 * Gives the stack a new, empty volume in place of each one that the file names. `shared` maps the key of each shared
 * volume to its name on the engine. Shared volumes are marked as external, so that no `compose down` removes them.
 * `root` is the Compose file's folder.
 */
export function withOwnVolumes(
  model: ComposeModel,
  project: string,
  shared: Map<string, string>,
  root: string,
): ComposeModel {
  const ownMount = (mount: Mount): Mount => {
    if (mount.type !== 'volume' || !mount.source || shared.has(mount.source)) return mount;
    const folder = boundFolderOf(model.volumes[mount.source] ?? {});
    if (folder)
      return { type: 'bind', source: resolve(root, folder), target: mount.target, read_only: mount.read_only };
    return { ...mount, source: firstWithName(model.volumes, mount.source) };
  };
  const services = mapValues(model.services, (service) => ({ ...service, volumes: service.volumes?.map(ownMount) }));
  const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes);
  const used = new Set(mounts.flatMap(({ type, source }) => (type === 'volume' && source) || []));
  const volumes = [...used].map((key) => {
    const name = shared.get(key);
    return [key, name ? { name, external: true } : ownVolume(model.volumes[key] ?? {}, `${project}_${key}`)];
  });
  return { ...model, services, volumes: Object.fromEntries(volumes) };
}

/** The host's folder, if the volume is only another name for one. */
function boundFolderOf({ driver_opts: options }: Resource): string | undefined {
  return options?.o?.split(',').some((option) => /^r?bind$/.test(option)) ? options.device : undefined;
}

/**
 * Copies a volume without its driver and device, except for tmpfs. Any other would keep the data where other stacks see
 * it, such as on an NFS server.
 */
function ownVolume({ labels, driver_opts }: Resource, name: string): Resource {
  return { name, labels, ...(driver_opts?.type === 'tmpfs' && { driver_opts }) };
}
