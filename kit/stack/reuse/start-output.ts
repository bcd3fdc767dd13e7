import { basename, dirname } from 'node:path';
import { ancestorsOf } from '../../common/index.ts';
import type { ProjectFiles } from '../init/project-files.ts';
import type { FileStamps } from './file-stamps.ts';

interface Start {
  project: ProjectFiles;
  before: FileStamps;
  after: FileStamps;
  /** The files that git ignores, and that were written or removed during the start. */
  written: string[];
  /** Whether the user has edited nothing before or during the start, so that no watcher can have been building. */
  isUndisturbed: boolean;
}

/**
 * Learns which files a stack's own start builds. What anybody else writes meanwhile has to leave the stack stale. No
 * system tells who wrote a file, but a watcher or a person does not write at each start when no source has changed.
 */
export class StartOutput {
  readonly #files = new Set<string>();
  /** The outermost ignored folders around those files. */
  readonly #folders = new Set<string>();
  #lastTime = { files: new Set<string>(), places: new Set<string>() };

  /** Returns those of the written files that the start has built. */
  builtBy({ project, before, after, written, isUndisturbed }: Start): string[] {
    const folders = new Map<string, string | undefined>();
    const folderOf = (file: string): string | undefined => {
      const parent = dirname(file);
      if (!folders.has(parent)) folders.set(parent, project.ignoredFolderAround(file));
      return folders.get(parent);
    };
    const placeOf = (file: string): string => folderOf(file) ?? dirname(file);
    for (const file of isUndisturbed ? written : []) {
      const folder = folderOf(file);
      // Output may have new names each time. Local settings can lie beside it, and people edit them while they wait.
      const mayBeSettings = /^\.env|\.env$/.test(basename(file)) || (!folder && before.has(file));
      const { files, places } = this.#lastTime;
      if (!files.has(file) && (mayBeSettings || !places.has(placeOf(file)))) continue;
      this.#files.add(file);
      if (folder) this.#folders.add(folder);
    }
    const writtenNow = new Set(written);
    this.#lastTime = { files: writtenNow, places: new Set(written.map(placeOf)) };

    // A bundler empties its folder, and names the new files by their content.
    const renewed = new Set(written.map(folderOf).filter((folder) => folder && this.#folders.has(folder)));
    for (const file of renewed.size > 0 ? after.keys() : [])
      if (!writtenNow.has(file)) for (const folder of ancestorsOf(file)) renewed.delete(folder);
    for (const file of written) if (renewed.has(folderOf(file))) this.#files.add(file);
    return written.filter((file) => this.#files.has(file));
  }
}
