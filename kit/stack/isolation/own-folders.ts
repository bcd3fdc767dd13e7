import { tmpdir } from 'node:os';
import { join, posix, relative, sep } from 'node:path';
import { asMapping } from '../compose/merge.ts';
import { type ComposeModel, mapValues, type Services } from '../compose/model.ts';
import type { Mount } from '../compose/service.ts';
import { holdsDatabase } from './database-folders.ts';
import { isAbsent, isInside, isInsideAny, realPathOf, statOf } from './host-paths.ts';

/*
 * A folder or file of the host that a container could write to is replaced by a volume of the stack. Mounts that showed
 * the same files on the host still do: where one folder lies in another, its volume is also mounted inside the other's.
 */

/** Describes what a volume must hold in order to replace a path of the host. */
export interface CopyRequest {
  source: string;
  /**
   * A folder is `empty` if it does not exist, or holds temporary files. The volume of a `database` starts empty too.
   */
  kind: 'file' | 'folder' | 'empty' | 'database';
  /** The paths in `source` that every service covers with another mount. */
  covered: string[];
  /**
   * The paths in `source` that have their own volume, or stay on the host. They must exist if the mount is read-only.
   */
  mountPoints: string[];
}

export interface Copy extends CopyRequest {
  volume: string;
  /** If `source` is a file, the path of its copy on the engine's machine. */
  enginePath?: string;
  /** The folders in `source` that were too large to copy, and are mounted read-only from the host. */
  readOnlyParts: string[];
}

type Bind = Mount & { source: string };

const isBind = (mount: Mount): mount is Bind => mount.type === 'bind' && mount.source !== undefined;
/** A path in these folders may exist only on the engine's machine, or be visible only to root. */
const SYSTEM_PATH = /^\/(proc|sys|dev|lib|usr|etc|var\/(lib|log))(\/|$)/;

/** Lists the paths of the host that need a copy. Paths in `keptPaths` stay on the host. */
export function copiesNeeded(services: Services, keptPaths: string[]): CopyRequest[] {
  const kept = keptPaths.map(realPathOf);
  const binds = Object.values(services)
    .flatMap((service) =>
      (service.volumes ?? []).filter(isBind).map((mount) => ({ mount, service, path: realPathOf(mount.source) })),
    )
    .filter(({ path }) => !isInsideAny(path, kept) && !statOf(path)?.isCharacterDevice());

  // The engine would make a missing folder on the host, also for a read-only mount.
  const isMissing = ({ source }: Bind): boolean => isAbsent(source) && !SYSTEM_PATH.test(source);
  const written = binds.filter(({ mount }) => !mount.read_only || isMissing(mount)).map(({ path }) => path);
  const readers = binds.filter(({ path }) => {
    const lacksMountPoint = written.some((inner) => isInside(inner, path) && isAbsent(inner));
    return statOf(path)?.isDirectory() && (isInsideAny(path, written) || lacksMountPoint);
  });
  const sources = [...new Set([...written, ...readers.map(({ path }) => path)])];

  return sources.map((source): CopyRequest => {
    const users = binds.filter(({ path }) => path === source);
    const stats = statOf(source);
    if (stats && !stats.isDirectory()) return { source, kind: 'file', covered: [], mountPoints: [] };
    if (isTemporary(source)) return { source, kind: 'empty', covered: [], mountPoints: [] };
    const mountPoints = [...sources, ...kept].filter((path) => path !== source && isInside(path, source));
    const isDatabase = users.some(({ mount, service }) => !mount.read_only && holdsDatabase(mount, service));
    if (isAbsent(source)) return { source, kind: 'empty', covered: [], mountPoints };
    if (isDatabase) return { source, kind: 'database', covered: [], mountPoints };

    const [first = [], ...others] = users.map(({ mount, service }) =>
      mountsInside(mount, service.volumes ?? []).map(({ target }) =>
        join(source, posix.relative(mount.target, target)),
      ),
    );
    const covered = first.filter((path) => others.every((paths) => paths.includes(path)));
    return { source, kind: 'folder', covered, mountPoints };
  });
}

export function withCopies(model: ComposeModel, copies: Copy[], keptPaths: string[]): ComposeModel {
  const kept = keptPaths.map(realPathOf);
  const readOnlyParts = copies.flatMap((copy) => copy.readOnlyParts);
  const mountOf = (path: string, target: string, readOnly: boolean | undefined): Mount => {
    const copy = copies.find(({ source }) => source === path);
    if (!copy) return { type: 'bind', source: path, target, read_only: readOnly || readOnlyParts.includes(path) };
    if (copy.enginePath) return { type: 'bind', source: copy.enginePath, target, read_only: readOnly };
    return { type: 'volume', source: copy.volume, target, read_only: readOnly, volume: { nocopy: true } };
  };

  const replace = (mount: Mount, all: Mount[]): Mount[] => {
    if (!isBind(mount)) return [mount];
    const path = realPathOf(mount.source);
    if (isInsideAny(path, kept)) return [withSharedLabel(mount)];
    const copy = copies.find(({ source }) => source === path);
    const own = copy ? mountOf(path, mount.target, mount.read_only) : withSharedLabel(mount);
    if (copy && isTemporary(path)) return [own];

    const covered = mountsInside(mount, all).map(({ target }) => target);
    const candidates = [...copies.map(({ source }) => source), ...(copy ? [...kept, ...readOnlyParts] : [])];
    const inner = candidates
      .filter((other) => other !== path && isInside(other, path))
      .map((other) => mountOf(other, posix.join(mount.target, ...relative(path, other).split(sep)), mount.read_only))
      .filter(({ target }) => !isInsideAny(target, covered));
    return [own, ...inner];
  };

  const services = mapValues(model.services, ({ volumes: all, ...service }) => ({
    ...service,
    ...(all && { volumes: all.flatMap((mount) => replace(mount, all)) }),
  }));
  const folders = copies.filter(({ enginePath }) => !enginePath);
  const volumes = Object.fromEntries(folders.map(({ volume }) => [volume, { name: volume, external: true }]));
  return { ...model, services, volumes: { ...model.volumes, ...volumes } };
}

/** Under SELinux, `:Z` would take the files away from the developer's own container, and from every other stack's. */
function withSharedLabel(mount: Mount): Mount {
  const options = asMapping(mount.bind);
  return options.selinux === 'Z' ? { ...mount, bind: { ...options, selinux: 'z' } } : mount;
}

function mountsInside(mount: Mount, all: Mount[]): Mount[] {
  return all.filter((other) => other !== mount && isInside(other.target, mount.target));
}

function isTemporary(path: string): boolean {
  return ['/tmp', '/var/tmp', '/dev/shm', tmpdir()].map(realPathOf).includes(path);
}
