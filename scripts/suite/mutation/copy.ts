import { cpSync, existsSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/** With the files at the root, this is all that the builds and the app's tests read. */
const FOLDERS = ['backend', 'contract', 'deploy', 'dist', 'docs', 'e2e', 'envs', 'frontend', 'kit', 'scripts'];

/** Copies the project with its builds. Installed packages are linked, and nothing in the copy leads to its sources. */
export function copyProject(from: string, to: string): void {
  const files = readdirSync(from, { withFileTypes: true }).filter((entry) => entry.isFile());
  for (const name of [...files.map((file) => file.name), ...FOLDERS]) {
    cpSync(join(from, name), join(to, name), {
      recursive: true,
      // A write through a link would change the checkout.
      dereference: true,
      filter: (path) => basename(path) !== 'node_modules',
    });
  }
  for (const modules of ['.', ...FOLDERS].map((folder) => join(folder, 'node_modules'))) {
    if (existsSync(join(from, modules))) linkPackages(join(from, modules), join(to, modules));
  }
}

/** One by one: a workspace's link is relative, so it is made anew, and the tools' caches stay apart. */
function linkPackages(from: string, to: string): void {
  mkdirSync(to);
  for (const entry of readdirSync(from, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'))) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.name.startsWith('@')) linkPackages(source, target);
    else symlinkSync(entry.isSymbolicLink() ? readlinkSync(source) : source, target);
  }
}
