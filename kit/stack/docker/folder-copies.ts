import { closeSync, openSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, posix, relative, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { attempt, codeOf, debugLog, ignoreError, messageOf, shortPath } from '../../common/index.ts';
import type { Copy, CopyRequest } from '../isolation/own-folders.ts';
import type { Container } from './container-health.ts';
import type { Engine } from './engine-client.ts';
import { exceeds, type Size } from './folder-size.ts';
import { type HelperOptions, withHelper } from './helper-container.ts';
import { archiveOf, emptyArchiveOf, type Ownership } from './host-archive.ts';
import { PROJECT_LABEL } from './remove-project.ts';

/** Up to this size a folder is copied. A larger one gets an overlay, which copies a file when it is first written. */
const SMALL: Size = { files: 1000, bytes: 20 * 1024 ** 2 };
const LARGEST_COPY: Size = { files: 100_000, bytes: 1024 ** 3 };
const DEPENDENCY_FOLDERS = ['node_modules', '.git', 'vendor', '.venv', 'venv'];
/** The folder of the helper container at which the volume is mounted. */
const MOUNT_NAME = 'soundstage-copy';
const MOUNT_PATH = `/${MOUNT_NAME}`;

export interface CopyOptions extends HelperOptions {
  notice(message: string): void;
  signal: AbortSignal;
}

interface CopyJob extends CopyOptions {
  request: CopyRequest;
  volume: string;
  ownership: Ownership;
}

/**
 * Creates and fills the volumes that replace paths of the host. The volumes carry the Compose project's label, so
 * teardown removes them.
 */
export async function makeCopies(requests: CopyRequest[], options: CopyOptions): Promise<Copy[]> {
  if (requests.length === 0) return [];
  const ownership = await ownershipOn(options.engine);
  const copies: Copy[] = [];
  for (const [index, request] of requests.entries()) {
    const job = { ...options, request, ownership, volume: `${options.project}_copy.${index + 1}` };
    debugLog('docker', `copying ${request.source} (${request.kind})`);
    const copy = await makeCopy(job).catch((error) => cannotCopy(request, error));
    debugLog('docker', `the volume ${copy.volume} replaces ${request.source}`);
    copies.push(copy);
  }
  return copies;
}

async function makeCopy(job: CopyJob): Promise<Copy> {
  const { source, kind, covered, mountPoints } = job.request;
  const isHidden = (path: string): boolean => covered.includes(path) || mountPoints.includes(path);
  if (kind === 'database') job.notice(`${shortPath(source)} holds a database, so the stack's starts empty`);
  if (kind !== 'folder' || !isLarge(source, isHidden)) return copyFiles(job, isHidden, []);

  const overlay = `${job.volume}.overlay`;
  if (await makeOverlay(job, overlay)) return { ...job.request, volume: overlay, readOnlyParts: [] };

  const parts = new Set<string>();
  const isLeftOut = (path: string): boolean =>
    isHidden(path) || (DEPENDENCY_FOLDERS.includes(basename(path)) && Boolean(parts.add(path)));
  if (exceeds(source, LARGEST_COPY, isLeftOut))
    throw new Error(
      `it has more than ${LARGEST_COPY.files} files or 1 GB, and this engine cannot lay an overlay on it`,
    );
  if (parts.size > 0)
    job.notice(
      `this engine cannot lay an overlay on ${shortPath(source) || '.'}, so these are read-only: ${[...parts].map(shortPath).join(', ')}. ` +
        'If a service writes to one, mount a volume over it.',
    );
  return copyFiles(job, isLeftOut, [...parts]);
}

async function copyFiles(job: CopyJob, isLeftOut: (path: string) => boolean, readOnlyParts: string[]): Promise<Copy> {
  const place = await createVolume(job, job.volume);
  const { source, kind } = job.request;
  const file = kind === 'file' ? 'file' : '';
  await withVolume(job, job.volume, async (helper) => {
    const entry = { source, name: posix.join(MOUNT_NAME, file) };
    if (kind === 'file' && !isReadable(source)) await copyByEngine(job, helper);
    else if (kind === 'file' || kind === 'folder') await put(helper, archiveOf(entry, job.ownership, isLeftOut));
    if (kind !== 'file') await put(helper, emptyFolders(job, readOnlyParts));
  });
  return {
    ...job.request,
    volume: job.volume,
    readOnlyParts,
    ...(file && { enginePath: posix.join(place, file) }),
  };
}

/**
 * Creates an overlay on the folder. Returns false if the engine does not see the folder at its path, or may not mount
 * an overlay.
 */
async function makeOverlay(job: CopyJob, volume: string): Promise<boolean> {
  const { source } = job.request;
  // A mount's options cannot safely hold these characters.
  if (/[,:\\"]/.test(source)) return false;
  const [upper, work] = [await createVolume(job, `${volume}.upper`), await createVolume(job, `${volume}.work`)];
  const o = `lowerdir=${source},upperdir=${upper},workdir=${work}`;
  await createVolume(job, volume, { type: 'overlay', device: 'overlay', o });
  const [sample] = (await readdir(source).catch(ignoreError(`listing ${source}`))) ?? [];
  const trial = withVolume(job, volume, async (helper) => {
    // The engine's machine may have another folder under this path.
    if (sample) await helper.infoArchive({ path: posix.join(MOUNT_PATH, sample) });
    // The top folder would otherwise have the upper layer's owner and mode.
    await put(helper, emptyFolders(job, []));
  });
  return (await trial.then(() => true, ignoreError(`laying an overlay on ${source}`))) ?? false;
}

/** Creates a volume, and returns its path on the engine's machine. */
async function createVolume(job: CopyJob, Name: string, DriverOpts?: Record<string, string>): Promise<string> {
  const { engine, project, signal } = job;
  signal.throwIfAborted();
  await engine.createVolume({ Name, DriverOpts, Labels: { [PROJECT_LABEL]: project } });
  return (await engine.getVolume(Name).inspect()).Mountpoint;
}

function withVolume(job: CopyJob, volume: string, use: (helper: Container) => Promise<void>): Promise<void> {
  return withHelper(job, [`${volume}:${MOUNT_PATH}:nocopy`], use);
}

/** Has the engine copy a file that this user may not read, such as one that a container has made. */
async function copyByEngine(job: CopyJob, helper: Container): Promise<void> {
  await withHelper(job, [`${job.request.source}:/soundstage-source/file:ro`], async (reader) => {
    const archive = await reader.getArchive({ path: '/soundstage-source/file' });
    await helper.putArchive(archive, { path: MOUNT_PATH });
  });
}

/** An archive of the top folder and the mount points in it, without their content. */
function emptyFolders(job: CopyJob, moreMountPoints: string[]): Readable {
  const { source: top, mountPoints } = job.request;
  const nameOf = (path: string): string => posix.join(MOUNT_NAME, ...relative(top, path).split(sep));
  const paths = [top, ...mountPoints, ...moreMountPoints].sort();
  return emptyArchiveOf(
    paths.map((source) => ({ source, name: nameOf(source) })),
    job.ownership,
  );
}

function isReadable(path: string): boolean {
  const file = attempt(`opening ${path}`, () => openSync(path, 'r'));
  if (file !== undefined) closeSync(file);
  return file !== undefined;
}

async function put(helper: Container, archive: Readable): Promise<void> {
  const unreadable = new Promise((_, reject) => archive.once('error', reject));
  await Promise.race([unreadable, helper.putArchive(archive, { path: '/' })]);
}

/**
 * A folder with parts that this user may not read counts as large, because the engine can read them through an overlay.
 */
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

function cannotCopy({ source }: CopyRequest, error: unknown): never {
  throw new Error(
    `${shortPath(source) || '.'} could not be copied for the stack: ${messageOf(error).trim()}. ` +
      'Mount it with :ro, or name it under shared.folders in the Soundstage config.',
  );
}
