import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { ancestorsOf } from '../../common/index.ts';
import { type ComposeModel, mapValues, type Services } from '../compose/model.ts';
import { textOf } from '../init/project-files.ts';
import { isInside, realPathOf } from '../isolation/host-paths.ts';
import { copiesNeeded } from '../isolation/own-folders.ts';
import { ALL_SPECS, matches } from '../playwright/file-filter.ts';
import { copyOnStack } from '../playwright/setup-files.ts';
import { MEASUREMENT_NAME } from '../scheduling/measurement.ts';
import type { Pattern, StackUse } from './stack-use.ts';

const TOOLS_FOLDER =
  /^(\.(git|hg|svn|jj|soundstage|idea|vscode|turbo|nyc_output|(pytest|mypy|ruff)_cache)|__(pycache|screenshots|snapshots)__|test-results|(playwright|blob)-report|.*\.[cm]?[jt]sx?-snapshots)$/;
/** Logs, and what editors and file managers leave beside a file. */
const TOOLS_FILE = /\.(log(\.\d+)?|pid|tsbuildinfo|sw[n-px])$|~$|^\.?#|^(\.DS_Store|Thumbs\.db|nohup\.out|\.git)$/;
const DECLARES_TEST = /(?<![.\w])(test|it|describe)(\.\w+)*\(/;
const KITS_FILE = /\.flow\.ya?ml$|^(flow-memory\.yml|soundstage\.durations\.json)$/;

/** Knows the files that no stack is made from: tests, their results and sign-ins, and what the config lists. */
export class NotSources {
  readonly #root: string;
  readonly #stackDir: string;
  /** The results of one run are still there when the next has other options. */
  readonly #outputs = new Set<string>();
  readonly #setupFiles = new Set<string>();
  #data = new Set<string>();
  #specs: StackUse['specs'] = [];
  #isIgnored: ((path: string) => boolean) | undefined;

  constructor(root: string, stackDir: string) {
    this.#root = realPathOf(root);
    this.#stackDir = stackDir;
  }

  follow({ specs, outputs, ignore = [], description }: StackUse, { services }: ComposeModel): void {
    const ownOnly = (paths: string[]): string[] => paths.map(realPathOf).filter((path) => !isInside(this.#root, path));
    for (const path of ownOnly(outputs)) this.#outputs.add(path);
    const { folders } = description.shared;
    // A mounted database starts empty, whatever the developer's own server has written there.
    const databases = copiesNeeded(withFullPaths(services, dirname(description.composeFiles[0])), folders).filter(
      ({ kind }) => kind === 'database',
    );
    this.#data = new Set(
      ownOnly([tmpdir(), dirname(this.#stackDir), ...folders, ...databases.map(({ source }) => source)]),
    );
    this.#specs = specs.map((one) => ({ ...one, dir: realPathOf(one.dir) }));
    const globs = ignore.map((glob) => this.#fromRoot(resolve(this.#root, glob)));
    this.#isIgnored = globs.length > 0 ? picomatch(globs, { dot: true }) : undefined;
  }

  /** `names` are those of the stack's copies of what setup projects have written. */
  addSetupFiles(names: string[]): void {
    for (const name of names) this.#setupFiles.add(name);
  }

  /** Whether to leave a file or folder out of the search, by its own name. */
  isLeftOut(path: string, isFolder: boolean): boolean {
    if ((isFolder ? TOOLS_FOLDER : TOOLS_FILE).test(basename(path))) return true;
    return this.#isListedItself(path) || (isFolder && existsSync(`${path}/.last-run.json`) && path !== this.#root);
  }

  /** Whether the path lies in results, data or what the config ignores. The temporary folder may hold a project. */
  isListed(path: string): boolean {
    const temp = realPathOf(tmpdir());
    return ancestorsOf(path).some((one) => one !== temp && this.#isListedItself(one));
  }

  /** Whether a file that has changed can be overlooked. */
  has(file: string): boolean {
    const name = basename(file);
    if (KITS_FILE.test(name) || this.isListed(file) || this.#isSpec(file)) return true;
    if (name === 'mapping.yml') return /^pages:/m.test(textOf(file));
    if (MEASUREMENT_NAME.test(name)) return textOf(file).includes('"testsOfAllShards"');
    const copy = copyOnStack(this.#stackDir, file);
    if (this.#setupFiles.has(basename(copy)) || existsSync(copy)) return true;
    return name.endsWith('.json') && /^\{\s*"cookies":\s*\[.*"origins":/s.test(textOf(file));
  }

  #isListedItself(path: string): boolean {
    if (this.#outputs.has(path) || this.#data.has(path)) return true;
    return this.#isIgnored !== undefined && path !== this.#root && this.#isIgnored(this.#fromRoot(path) || '.');
  }

  #isSpec(file: string): boolean {
    const revived = (patterns: Pattern[]): (string | RegExp)[] =>
      patterns.map((one) => (typeof one === 'string' ? one : new RegExp(one.source, one.flags)));
    // Playwright loads only scripts, whatever else a pattern matches.
    if (!/\.[cm]?[jt]sx?$/.test(file)) return false;
    return (
      // A file such as `config.test.js` holds an app's settings for tests, and is no test.
      (matches(file, ALL_SPECS) && DECLARES_TEST.test(textOf(file))) ||
      this.#specs.some(
        ({ dir, match, ignore }) =>
          isInside(file, dir) && matches(file, revived(match)) && !matches(file, revived(ignore)),
      )
    );
  }

  #fromRoot(path: string): string {
    const inside = path.startsWith(this.#root + sep) ? path.slice(this.#root.length + 1) : relative(this.#root, path);
    return inside.replaceAll(sep, '/');
  }
}

/** Without Docker, the paths of mounts are still as they were written. */
function withFullPaths(services: Services, folder: string): Services {
  return mapValues(services, (service) => ({
    ...service,
    volumes: service.volumes?.map((mount) => ({ ...mount, source: mount.source && resolve(folder, mount.source) })),
  }));
}
