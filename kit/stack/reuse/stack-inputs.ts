import { isDeepStrictEqual } from 'node:util';
import { shownPath } from '../../common/index.ts';
import { ProjectFiles, repositoryOf } from '../init/project-files.ts';
import { realPathOf } from '../isolation/host-paths.ts';
import type { Runtime } from '../runtime.ts';
import type { DeclaredStack } from '../supervisor/declared-stack.ts';
import { type ConfigCode, readConfigCode, variablesOf } from './config-code.ts';
import { changedFiles, type FileStamps, MOST_FILES, stampFiles, withHashes, writtenFiles } from './file-stamps.ts';
import { NotSources } from './not-sources.ts';
import { programsOf, sourcePathsOf } from './source-paths.ts';
import type { StackUse } from './stack-use.ts';
import { StartOutput } from './start-output.ts';

interface Wanted {
  use: StackUse;
  declared: DeclaredStack;
}

/** All that a stack was started and seeded from. */
interface Inputs extends Wanted {
  code: ConfigCode;
  /** This is undefined if there are too many. */
  files: FileStamps | undefined;
  variables: Record<string, string | undefined>;
  programs: Record<string, string | undefined>;
  images: Record<string, string>;
  day: string;
  /** A file that was written during the first start. Only a second start can show whether the stack itself builds it. */
  doubtful?: string;
}

/**
 * Tells whether a new stack would differ from the one that is up. Nobody can know what a command or a hook will read, so
 * every file of the project counts, unless it is known not to.
 */
export class StackInputs {
  readonly #root: string;
  readonly #runtime: Runtime;
  readonly #notSources: NotSources;
  readonly #startOutput = new StartOutput();
  #wanted!: Wanted;
  #project!: ProjectFiles;
  #started: Inputs | undefined;
  /** Whether the user had edited a file before the present start, so that a watcher may still be building. */
  #followsEdit = false;
  #wasSeeded = false;

  constructor(root: string, runtime: Runtime, stackDir: string) {
    this.#root = realPathOf(root);
    this.#runtime = runtime;
    this.#notSources = new NotSources(root, stackDir);
  }

  want(use: StackUse, declared: DeclaredStack): void {
    this.#wanted = { use, declared };
    this.#project = new ProjectFiles(repositoryOf(this.#root) ?? this.#root);
    this.#notSources.follow(use, declared.model);
  }

  noteSetupFiles(names: string[]): void {
    this.#notSources.addSetupFiles(names);
  }

  /** The files are stamped before the start, so that an edit during it leaves the stack stale. */
  async beforeStart(): Promise<void> {
    const { use, declared } = this.#wanted;
    const before = this.#started;
    const code = await readConfigCode(use.configs);
    const stamps = this.#stamp(code);
    this.#followsEdit = Boolean(before && this.#changed(before, stamps).some((file) => !this.#project.isIgnored(file)));
    const files = stamps && withHashes(stamps, before?.files);
    // The process that seeds may have loaded an earlier version of these.
    for (const file of code.files) if ((files?.get(file)?.changedAt ?? 0) > use.loadedAt) files?.delete(file);
    this.#started = {
      ...{ use, declared, code, files, images: {}, day: today() },
      variables: variablesOf(code),
      programs: this.#programs(),
    };
  }

  /** Notes the images, which a start may pull, and the files that the start itself has built. */
  async afterSeed(): Promise<void> {
    const started = this.#started as Inputs;
    started.images = (await this.#runtime.imageIds?.(started.declared.model.services, { pulls: false })) ?? {};
    const [before, after, project] = [started.files, this.#stamp(started.code), this.#project];
    if (!before || !after) return;
    const mayBeBuilt = (file: string): boolean => project.isIgnored(file) && !started.code.files.has(file);
    const written = writtenFiles(before, after).filter(mayBeBuilt);
    const isUndisturbed = !this.#followsEdit && this.#changed(started, after).every(mayBeBuilt);
    if (!this.#wasSeeded) started.doubtful = written.find((file) => !this.#notSources.has(file));
    this.#wasSeeded = true;
    const built: FileStamps = new Map();
    for (const file of this.#startOutput.builtBy({ project, before, after, written, isUndisturbed })) {
      const stamp = after.get(file);
      if (stamp) built.set(file, stamp);
      else before.delete(file);
    }
    // A service that restarts writes these again.
    for (const [file, stamp] of withHashes(built, undefined)) before.set(file, stamp);
  }

  /** Returns the first difference, as the end of a sentence. It names no variable's value. */
  async whyStale(): Promise<string | undefined> {
    const started = this.#started as Inputs;
    const { use, declared } = this.#wanted;
    if (!use.configs.some((config) => started.use.configs.includes(config)))
      return `it was seeded by ${this.#shown(started.use.configs[0] as string)}`;
    if (started.doubtful)
      return `${this.#shown(started.doubtful)} was written during the first start, perhaps by another program`;
    const now = this.#stamp(started.code);
    if (!now || !started.files) return `the project has over ${MOST_FILES} files to compare. List some in reuse.ignore`;
    const changed = this.#changed(started, now);
    // What git ignores was usually built from the file that the user edited.
    const file = changed.find((path) => !this.#project.isIgnored(path)) ?? changed[0];
    if (file)
      return `${this.#shown(file)}${changed.length > 1 ? ` and ${changed.length - 1} more have` : ' has'} changed`;
    if (started.use.isRecheck && !use.isRecheck) return 'it was seeded by a command that was already running';

    const [description, { description: before }] = [use.description, started.use];
    const variable =
      differenceOf(before.env, description.env) ?? differenceOf(started.variables, variablesOf(started.code));
    if (variable) return `the variable ${variable} has changed`;
    if (differenceOf({ ...before, stacks: 0 }, { ...description, stacks: 0 })) return 'its config has changed';
    const service = differenceOf(started.declared.model.services, declared.model.services);
    if (service) return `the Compose settings of ${service} have changed`;
    if (differenceOf(started.declared, declared)) return 'its Compose settings have changed';
    const program = differenceOf(started.programs, this.#programs());
    if (program) return `the program ${program} has changed`;
    const images = (await this.#runtime.imageIds?.(declared.model.services, { pulls: true })) ?? {};
    const image = differenceOf(started.images, images);
    if (image) return `the image ${image} may have changed`;
    // Seeds often hold dates such as "due tomorrow".
    return started.day === today() ? undefined : 'it was seeded on another day';
  }

  #stamp({ files }: ConfigCode): FileStamps | undefined {
    const paths = sourcePathsOf(this.#root, this.#wanted.use, this.#wanted.declared.model, this.#runtime.inContainers);
    return stampFiles([...paths.filter((path) => !this.#notSources.isListed(path)), ...files], (path, isFolder) =>
      this.#notSources.isLeftOut(path, isFolder),
    );
  }

  #changed({ files, code }: Inputs, now: FileStamps | undefined): string[] {
    const changed = files && now ? changedFiles(files, now) : [];
    return changed.filter((file) => code.files.has(file) || !this.#notSources.has(file));
  }

  #programs(): Inputs['programs'] {
    return this.#runtime.inContainers ? {} : programsOf(this.#wanted.declared.model.services);
  }

  #shown(path: string): string {
    return shownPath(path, this.#root);
  }
}

const today = (): string => new Date().toDateString();

/** The first key whose values differ. */
function differenceOf(one: object, other: object): string | undefined {
  return Object.keys({ ...one, ...other }).find(
    (key) => !isDeepStrictEqual(Reflect.get(one, key), Reflect.get(other, key)),
  );
}
