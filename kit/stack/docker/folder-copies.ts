import { readdirSync } from 'node:fs';
import { basename, posix, relative, sep } from 'node:path';
import { shortPath } from '../compose/text-file.ts';
import { codeOf, messageOf } from '../errors.ts';
import type { Copy, CopyOrder } from '../isolation/own-folders.ts';
import type { Container } from './container-health.ts';
import type { Engine } from './engine-client.ts';
import { exceeds, type Size } from './folder-size.ts';
import { archiveOf, type Ownership } from './host-archive.ts';
import { PROJECT_LABEL } from './remove-project.ts';

/** Up to this size a folder is copied. A larger one gets an overlay, which copies a file when it is first written. */
const SMALL: Size = { files: 1000, bytes: 20 * 1024 ** 2 };
const LARGEST_COPY: Size = { files: 100_000, bytes: 1024 ** 3 };
const DEPENDENCY_FOLDERS = ['node_modules', '.git', 'vendor', '.venv', 'venv'];
/** Where the helper container has the volume. */
const PLACE = { parent: '/', name: 'soundstage-copy' };

export interface CopySetting {
  engine: Engine;
  project: string;
  /** Any image that the engine has. Its container is never started. */
  image: string;
  notice(message: string): void;
  signal: AbortSignal;
}

/** Makes and fills the volumes that stand in for paths of the host. They carry the project's label, and go with it. */
export async function makeCopies(orders: CopyOrder[], setting: CopySetting): Promise<Copy[]> {
  if (orders.length === 0) return [];
  const ownership = await ownershipOn(setting.engine);
  const copies: Copy[] = [];
  for (const [index, order] of orders.entries()) {
    const copier = new Copier(order, `${setting.project}_copy.${index + 1}`, ownership, setting);
    copies.push(await copier.make().catch((error) => cannotCopy(order, error)));
  }
  return copies;
}

class Copier {
  readonly #order: CopyOrder;
  readonly #volume: string;
  readonly #ownership: Ownership;
  readonly #setting: CopySetting;

  constructor(order: CopyOrder, volume: string, ownership: Ownership, setting: CopySetting) {
    this.#order = order;
    this.#volume = volume;
    this.#ownership = ownership;
    this.#setting = setting;
  }

  async make(): Promise<Copy> {
    const { source, kind, covered, mountPoints } = this.#order;
    const isHidden = (path: string): boolean =>
      kind === 'empty' || covered.includes(path) || mountPoints.includes(path);
    if (kind !== 'folder' || !isLarge(source, isHidden)) return this.#copy(isHidden, []);

    const overlay = `${this.#volume}.overlay`;
    if (await this.#makeOverlay(overlay)) return { ...this.#order, volume: overlay, readOnlyParts: [] };

    const parts = new Set<string>();
    const isLeftOut = (path: string): boolean =>
      isHidden(path) || (DEPENDENCY_FOLDERS.includes(basename(path)) && Boolean(parts.add(path)));
    if (exceeds(source, LARGEST_COPY, isLeftOut))
      throw new Error(
        `it has more than ${LARGEST_COPY.files} files or 1 GB, and this engine cannot lay an overlay on it`,
      );
    if (parts.size > 0)
      this.#setting.notice(
        `this engine cannot lay an overlay on ${shortPath(source) || '.'}, so these are read-only: ${[...parts].map(shortPath).join(', ')}. ` +
          'If a service writes to one, mount a volume over it.',
      );
    return this.#copy(isLeftOut, [...parts]);
  }

  async #copy(isLeftOut: (path: string) => boolean, readOnlyParts: string[]): Promise<Copy> {
    const place = await this.#createVolume(this.#volume);
    const file = this.#order.kind === 'file' ? 'file' : '';
    await this.#withHelper(this.#volume, async (helper) => {
      await this.#put(helper, this.#order.source, posix.join(PLACE.name, file), isLeftOut);
      await this.#putMountPoints(helper, [...this.#order.mountPoints, ...readOnlyParts]);
    });
    return {
      ...this.#order,
      volume: this.#volume,
      readOnlyParts,
      ...(file && { enginePath: posix.join(place, file) }),
    };
  }

  /** Returns false where the engine does not see the folder under its path, or may not mount an overlay. */
  async #makeOverlay(volume: string): Promise<boolean> {
    const { source } = this.#order;
    // The options of a mount have no safe way to hold these.
    if (/[,:\\"]/.test(source)) return false;
    const [upper, work] = [await this.#createVolume(`${volume}.upper`), await this.#createVolume(`${volume}.work`)];
    const o = `lowerdir=${source},upperdir=${upper},workdir=${work}`;
    await this.#createVolume(volume, { type: 'overlay', device: 'overlay', o });
    const trial = this.#withHelper(volume, async (helper) => {
      await helper.infoArchive({ path: posix.join(PLACE.parent, PLACE.name, readdirSync(source)[0] ?? '') });
      // The top folder has the upper layer's owner and mode, so it needs the host's.
      await this.#put(helper, source, PLACE.name, () => true);
      await this.#putMountPoints(helper, this.#order.mountPoints);
    });
    return trial.then(
      () => true,
      () => false,
    );
  }

  /** Returns where it lies on the engine's machine. */
  async #createVolume(Name: string, DriverOpts?: Record<string, string>): Promise<string> {
    const { engine, project, signal } = this.#setting;
    signal.throwIfAborted();
    await engine.createVolume({ Name, DriverOpts, Labels: { [PROJECT_LABEL]: project } });
    return (await engine.getVolume(Name).inspect()).Mountpoint;
  }

  /** The engine writes into a volume only through a container. */
  async #withHelper(volume: string, use: (helper: Container) => Promise<void>): Promise<void> {
    const { engine, project, image } = this.#setting;
    const helper = await engine.createContainer({
      Image: image,
      Entrypoint: ['never-started'],
      Labels: { [PROJECT_LABEL]: project },
      HostConfig: { NetworkMode: 'none', Binds: [`${volume}:${posix.join(PLACE.parent, PLACE.name)}:nocopy`] },
    });
    await use(helper).finally(() => helper.remove({ force: true, v: true }));
  }

  async #putMountPoints(helper: Container, paths: string[]): Promise<void> {
    for (const path of paths)
      await this.#put(
        helper,
        path,
        posix.join(PLACE.name, ...relative(this.#order.source, path).split(sep)),
        () => true,
      );
  }

  async #put(helper: Container, source: string, name: string, isLeftOut: (path: string) => boolean): Promise<void> {
    const archive = archiveOf({ source, name, ownership: this.#ownership, isLeftOut });
    const unreadable = new Promise((_, reject) => archive.once('error', reject));
    await Promise.race([unreadable, helper.putArchive(archive, { path: PLACE.parent })]);
  }
}

/** What this user may not read counts as large, because the engine can still read it through an overlay. */
function isLarge(folder: string, isHidden: (path: string) => boolean): boolean {
  try {
    return exceeds(folder, SMALL, isHidden);
  } catch (error) {
    if (codeOf(error) === 'EACCES') return true;
    throw error;
  }
}

async function ownershipOn(engine: Engine): Promise<Ownership> {
  const { OperatingSystem, SecurityOptions } = await engine.info();
  if (process.platform !== 'linux' || OperatingSystem === 'Docker Desktop') return 'open to all';
  return SecurityOptions?.includes('name=rootless') ? 'this user is root' : 'as on the host';
}

function cannotCopy({ source }: CopyOrder, error: unknown): never {
  throw new Error(
    `${shortPath(source) || '.'} could not be copied for the stack: ${messageOf(error).trim()}. ` +
      'Mount it with :ro, or name it under shared.folders in the Soundstage config.',
  );
}
