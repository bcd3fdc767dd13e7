import { readdirSync } from 'node:fs';
import type { Services } from '../compose/model.ts';
import { isInside } from '../isolation/host-paths.ts';
import { type HelperOptions, withHelper } from './helper-container.ts';
import { archiveOfHeaders } from './host-archive.ts';

/**
 * Makes the stack's folder removable. On Linux, files that a container writes there belong to the container's user, and
 * only root could remove them. So the engine replaces each subfolder with an empty file, which this user can remove.
 */
export async function releaseStackFolder(dir: string, services: Services, options: HelperOptions): Promise<void> {
  const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes);
  if (process.platform !== 'linux' || !mounts.some(({ type, source = '' }) => type === 'bind' && isInside(source, dir)))
    return;
  const folders = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const archive = archiveOfHeaders(folders.map(({ name }) => ({ name })));
  await withHelper(options, [`${dir}:/soundstage-folder`], (helper) =>
    helper.putArchive(archive, { path: '/soundstage-folder' }),
  );
}
