import type { Resource } from '../compose/model.ts';

/** The volumes, networks and folders that all stacks share with this machine. None of them is ever removed. */
export interface Shared {
  /** Volumes and networks are named by their key in the Compose file, or by their name on the engine. */
  volumes: string[];
  networks: string[];
  /** Folders, files or sockets that services mount. */
  folders: string[];
}

export const NOTHING_SHARED: Shared = { volumes: [], networks: [], folders: [] };

/** The keys of the volumes or networks that `names` picks, each with its name on the engine. */
export function sharedNames(names: string[], declared: Record<string, Resource>): Map<string, string> {
  const all = Object.entries(declared).map(([key, { name = key }]) => [key, name] as const);
  const picked = all.filter(([key, name]) => names.includes(key) || names.includes(name)).map(([, name]) => name);
  return new Map(all.filter(([, name]) => picked.includes(name)));
}
