import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { attempt, codeOf, isFolder, messageOf } from '../../common/index.ts';
import { ChangeEmitter } from '../waiting.ts';
import { FolderWatcher } from './folder-watcher.ts';

const MAX_FILES = 10_000;
const KEPT_CHANGES = 1000;
const MAX_CONTENT_BYTES = 1024 ** 2;

export interface SpyOptions {
  /** The names of files and folders to leave out, at any depth. Default: `node_modules` and `.git`. */
  ignore?: string[];
}

export interface FileChange {
  type: 'created' | 'modified' | 'deleted';
  /** The path from the spy's folder, with forward slashes. */
  path: string;
  /** The content after the change, or before a deletion. It is undefined for a file over 1 MB. */
  content: string | undefined;
}

/** Records what happens to the files in a folder. */
export interface FileSpy {
  readonly dir: string;
  /** The last 1,000 changes, in order. Successive writes to a file count as one, unless this is read in between. */
  readonly changes: readonly FileChange[];
  /** Forgets the changes so far. The matchers then compare with the files as they are now. */
  reset(): void;
  /** Stops watching. The fixture does this after each test. */
  close(): Promise<void>;
}

export function spyOnFiles(dir: string, options?: SpyOptions): FileSpy {
  return new FolderSpy(dir, options);
}

/** The watcher only says when to look. The spy reads all that it reports from the disk, also before each answer. */
export class FolderSpy implements FileSpy {
  readonly dir: string;
  readonly events = new ChangeEmitter();
  readonly #ignored: string[];
  readonly #watcher: FolderWatcher;
  readonly #now = new Map<string, FileState>();
  #before = new Map<string, FileState>();
  #log: FileChange[] = [];
  #mergeableChange: FileChange | undefined;

  constructor(dir: string, { ignore = ['node_modules', '.git'] }: SpyOptions = {}) {
    this.dir = resolve(dir);
    this.#ignored = ignore;
    if (!isFolder(this.dir)) throw new Error(`There is no folder ${this.dir}.`);
    this.#watcher = new FolderWatcher(this.dir, ignore, (path) => {
      // After an error, the next matcher reads the disk again, and then throws it to the test.
      attempt('reading a changed file', () => this.#refresh(path));
      this.events.emit();
    });
    this.reset();
  }

  get changes(): FileChange[] {
    this.#refresh('');
    this.#mergeableChange = undefined;
    return [...this.#log];
  }

  reset(): void {
    this.#refresh('');
    this.#before = new Map(this.#now);
    this.#log = [];
    this.#mergeableChange = undefined;
  }

  async close(): Promise<void> {
    this.events.end();
    await this.#watcher.close();
  }

  /** Reads a file again, and returns how it differs from when the spy began or was last reset. */
  netChangeOf(given: string): FileChange | undefined {
    const path = this.#relativePathOf(given);
    this.#refresh(path);
    const [before, now] = [this.#before.get(path), this.#now.get(path)];
    const inner =
      before || now ? undefined : [...this.#before.keys(), ...this.#now.keys()].find((file) => isWithin(file, path));
    if (inner) throw new Error(`${given} is a folder. Name a file, such as ${inner}.`);
    if (before?.identity === now?.identity) return undefined;
    return { type: typeOf(before, now), path, content: (now ?? before)?.content };
  }

  /** The path from the spy's folder. It throws for a file that the spy could never see. */
  #relativePathOf(given: string): string {
    const absolute = resolve(this.dir, given);
    // The spy follows no link, so it knows a file only by the real path of its folder.
    const path = isFolder(dirname(absolute))
      ? relative(realpathSync(this.dir), join(realpathSync(dirname(absolute)), basename(absolute)))
      : relative(this.dir, absolute);
    const parts = path.split(sep);
    if (parts[0] === '..' || parts[0] === '') throw new Error(`${given} is no file in ${this.dir}.`);
    const ignored = parts.find((part) => this.#ignored.includes(part));
    if (ignored) throw new Error(`The spy leaves out ${ignored}. Change its option "ignore".`);
    return parts.join('/');
  }

  /** Reads a file, or all files in a folder, from the disk, and records what has changed. */
  #refresh(path: string): void {
    if (this.events.hasEnded) return;
    if (this.#watcher.error) throw new Error(`Cannot watch ${this.dir}: ${messageOf(this.#watcher.error)}`);
    const files = new Map<string, FileState>();
    const folders = new Map<string, Stats>();
    this.#scan(path, files, folders);
    this.#watcher.include(folders);
    for (const known of this.#now.keys())
      if (isWithin(known, path) && !files.has(known)) this.#record(known, undefined);
    for (const [file, state] of files) this.#record(file, state);
  }

  #scan(path: string, files: Map<string, FileState>, folders: Map<string, Stats>): void {
    const absolute = join(this.dir, path);
    try {
      const stats = (path ? lstatSync : statSync)(absolute);
      if (!stats.isDirectory()) files.set(path, readState(absolute, stats));
      else {
        folders.set(path, stats);
        for (const name of readdirSync(absolute))
          if (!this.#ignored.includes(name)) this.#scan(posix.join(path, name), files, folders);
      }
    } catch (error) {
      // These codes mean that the path is gone or was just replaced, which the caller records as a deletion.
      if (!/^(ENOENT|ENOTDIR|EISDIR)$/.test(codeOf(error) ?? '')) throw error;
    }
    if (files.size > MAX_FILES)
      throw new Error(`${this.dir} has more than ${MAX_FILES} files. Leave some out with "ignore".`);
  }

  #record(path: string, state: FileState | undefined): void {
    const before = this.#now.get(path);
    if (before?.identity === state?.identity) return;
    if (state) this.#now.set(path, state);
    else this.#now.delete(path);

    const change = { type: typeOf(before, state), path, content: (state ?? before)?.content };
    if (change.type === 'modified' && this.#mergeableChange?.path === path)
      this.#mergeableChange.content = change.content;
    else {
      if (this.#log.push(change) > KEPT_CHANGES) this.#log.shift();
      this.#mergeableChange = change;
    }
  }
}

const isWithin = (path: string, folder: string): boolean => folder === '' || `${path}/`.startsWith(`${folder}/`);

function typeOf(before: FileState | undefined, now: FileState | undefined): FileChange['type'] {
  if (!now) return 'deleted';
  return before ? 'modified' : 'created';
}

interface FileState {
  /** A value that changes whenever the file does. */
  identity: string;
  content: string | undefined;
}

/** Reads a file. A link is not followed, and its target path counts as its content. */
function readState(path: string, stats: Stats): FileState {
  if (stats.isSymbolicLink()) return { identity: `link ${readlinkSync(path)}`, content: readlinkSync(path) };
  if (!stats.isFile()) return { identity: 'special', content: undefined };
  if (stats.size > MAX_CONTENT_BYTES) return { identity: `${stats.size} ${stats.mtimeMs}`, content: undefined };
  const bytes = readFileSync(path);
  return { identity: createHash('sha1').update(bytes).digest('hex'), content: bytes.toString() };
}
