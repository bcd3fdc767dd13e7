import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { ancestorsOf, attempt } from '../../common/index.ts';
import { isInside, statOf } from '../isolation/host-paths.ts';
import { pathFrom } from './plan.ts';

/** Beside a package.json, these folders hold what a build or a test run has made. */
const OUTPUT = /^(dist|build|out|target|vendor|coverage|test-results|(playwright|blob)-report)$/;

export function repositoryOf(folder: string): string | undefined {
  return ancestorsOf(folder).find((one) => existsSync(join(one, '.git')));
}

/** The text of a file, or an empty string if it cannot be read. */
export function textOf(path: string): string {
  return attempt(`reading ${path}`, () => readFileSync(path, 'utf8')) ?? '';
}

/** The files that the user maintains in a project: not its dependencies, build output, or what git ignores. */
export class ProjectFiles {
  readonly top: string;
  readonly #rules = new Map<string, Ignore>();

  constructor(top: string) {
    this.top = top;
  }

  has(path: string): boolean {
    if (!isInside(path, this.top)) return false;
    return ancestorsOf(path).every((one) => one === this.top || !isInside(one, this.top) || !this.#leavesOut(one));
  }

  /** Whether git ignores the path, or a folder around it. */
  isIgnored(path: string): boolean {
    return ancestorsOf(path).some(
      (one) => one !== this.top && isInside(one, this.top) && this.#hasIgnoreRule(one, one !== path),
    );
  }

  /** The outermost folder around the path that git ignores. */
  ignoredFolderAround(path: string): string | undefined {
    return ancestorsOf(dirname(path))
      .reverse()
      .find((one) => one !== this.top && isInside(one, this.top) && this.#hasIgnoreRule(one, true));
  }

  /** Lists a folder's files, the shallowest first. Like Playwright, it follows no links. */
  list(folder: string, depth = Number.POSITIVE_INFINITY): string[] {
    if (!this.has(folder)) return [];
    const files: string[] = [];
    const folders = [{ path: folder, level: 0 }];
    for (const { path, level } of folders) {
      for (const entry of attempt(`listing ${path}`, () => readdirSync(path, { withFileTypes: true })) ?? []) {
        const inner = join(path, entry.name);
        if (entry.isFile() && /\.[cm]?[jt]sx?$/.test(inner) && !this.#leavesOut(inner)) files.push(inner);
        if (entry.isDirectory() && level < depth && !this.#leavesOut(inner))
          folders.push({ path: inner, level: level + 1 });
      }
    }
    return files;
  }

  #leavesOut(path: string): boolean {
    const [parent, name] = [dirname(path), pathFrom(dirname(path), path)];
    const isFolder = statOf(path)?.isDirectory();
    if (isFolder && (/^(node_modules|\.(git|next|nuxt|cache|venv))$/.test(name) || existsSync(join(path, '.git'))))
      return true;
    if (isFolder && OUTPUT.test(name) && (parent === this.top || existsSync(join(parent, 'package.json')))) return true;
    return this.#hasIgnoreRule(path, Boolean(isFolder));
  }

  /** The nearest .gitignore that has a rule for the path decides. */
  #hasIgnoreRule(path: string, isFolder: boolean): boolean {
    for (const folder of ancestorsOf(dirname(path)).filter((one) => isInside(one, this.top))) {
      const rules =
        this.#rules.get(folder) ?? ignore({ allowRelativePaths: true }).add(textOf(join(folder, '.gitignore')));
      this.#rules.set(folder, rules);
      const { ignored, unignored } = rules.test(pathFrom(folder, path) + (isFolder ? '/' : ''));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}
