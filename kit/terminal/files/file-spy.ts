import { type FSWatcher, lstatSync, readdirSync, statSync, watch } from 'node:fs';
import { join, posix, relative, resolve, sep } from 'node:path';
import { ChangeEmitter } from '../waiting.ts';
import { type FileState, readState } from './file-state.ts';

const MAX_FILES = 10_000;
const KEPT_CHANGES = 1000;

export interface SpyOptions {
  /** Names of files and folders to leave out, at any depth. Default: `node_modules` and `.git`. */
  ignore?: string[];
}

export interface FileChange {
  type: 'created' | 'modified' | 'deleted';
  /** From the folder, with `/`. */
  path: string;
  /** After the change, or before a deletion. A file over 1 MB has none. */
  content: string | undefined;
}

/** Records what happens to the files in a folder. */
export interface FileSpy {
  readonly dir: string;
  /** The last 1,000, in order. Writes to one file in a row count as one, unless this was read between them. */
  readonly changes: readonly FileChange[];
  /** Forgets the changes so far: the matchers compare with the files as they are now. */
  reset(): void;
  /** Stops watching. The fixture does this after each test. */
  close(): Promise<void>;
}

export function spyOnFiles(dir: string, options?: SpyOptions): FileSpy {
  return new FolderSpy(dir, options);
}

/** The system's events only say when to look. What is reported is read from the disk, so a lost event loses nothing. */
export class FolderSpy implements FileSpy {
  readonly dir: string;
  readonly events = new ChangeEmitter();
  readonly #ignored: string[];
  readonly #watchers = new Map<string, { watcher: FSWatcher; inode: number }>();
  readonly #now = new Map<string, FileState>();
  #before = new Map<string, FileState>();
  #log: FileChange[] = [];
  #openChange: FileChange | undefined;

  constructor(dir: string, { ignore = ['node_modules', '.git'] }: SpyOptions = {}) {
    this.dir = resolve(dir);
    this.#ignored = ignore;
    if (!statSync(this.dir, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`There is no folder ${this.dir}.`);
    try {
      this.reset();
    } catch (error) {
      this.#unwatch('');
      throw error;
    }
  }

  get changes(): FileChange[] {
    this.#look('');
    this.#openChange = undefined;
    return [...this.#log];
  }

  reset(): void {
    this.#look('');
    this.#before = new Map(this.#now);
    this.#log = [];
    this.#openChange = undefined;
  }

  async close(): Promise<void> {
    this.#unwatch('');
    this.events.end();
  }

  /** How a file differs from when the spy began, read afresh. */
  netChangeOf(given: string): FileChange | undefined {
    const path = this.keyOf(given);
    this.#look(path);
    const [before, now] = [this.#before.get(path), this.#now.get(path)];
    const inner =
      before || now ? undefined : [...this.#before.keys(), ...this.#now.keys()].find((file) => isWithin(file, path));
    if (inner) throw new Error(`${given} is a folder. Name a file, such as ${inner}.`);
    if (before?.identity === now?.identity) return undefined;
    return { type: typeOf(before, now), path, content: (now ?? before)?.content };
  }

  /** Throws for a file that the spy could never see. */
  keyOf(given: string): string {
    const parts = relative(this.dir, resolve(this.dir, given)).split(sep);
    if (parts[0] === '..' || parts[0] === '') throw new Error(`${given} is no file in ${this.dir}.`);
    const ignored = parts.find((part) => this.#ignored.includes(part));
    if (ignored) throw new Error(`The spy leaves out ${ignored}. Change its option "ignore".`);
    return parts.join('/');
  }

  /** Brings what is known of a file, or of all in a folder, up to date. */
  #look(path: string): void {
    if (this.events.hasEnded) return;
    const found = new Map<string, FileState>();
    this.#read(path, found);
    for (const known of this.#now.keys())
      if (isWithin(known, path) && !found.has(known)) this.#record(known, undefined);
    for (const [file, state] of found) this.#record(file, state);
  }

  #read(path: string, found: Map<string, FileState>): void {
    const absolute = join(this.dir, path);
    try {
      const stats = (path ? lstatSync : statSync)(absolute);
      if (!stats.isDirectory()) found.set(path, readState(absolute, stats));
      else {
        // Before it is read, so that no file slips in between.
        this.#watch(path, stats.ino);
        for (const name of readdirSync(absolute))
          if (!this.#ignored.includes(name)) this.#read(posix.join(path, name), found);
      }
    } catch (error) {
      if (!/^(ENOENT|ENOTDIR|EISDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
      this.#unwatch(path);
    }
    if (found.size > MAX_FILES)
      throw new Error(`${this.dir} has more than ${MAX_FILES} files. Leave some out with "ignore".`);
  }

  #watch(folder: string, inode: number): void {
    if (this.#watchers.get(folder)?.inode === inode) return;
    this.#unwatch(folder);
    const watcher = watch(join(this.dir, folder), { persistent: false }, (kind, name) => {
      if (name && this.#ignored.includes(name)) return;
      const path = posix.join(folder, name ?? '').replace(/^\.$/, '');
      try {
        // A folder that was made anew can have its old number.
        if (kind === 'rename') this.#unwatch(path);
        this.#look(path);
      } catch {
        // Whoever asks next looks again, and gets the error.
      }
      this.events.emit();
    });
    this.#watchers.set(folder, { watcher: watcher.on('error', () => {}), inode });
  }

  #unwatch(path: string): void {
    for (const [folder, { watcher }] of this.#watchers)
      if (isWithin(folder, path) && this.#watchers.delete(folder)) watcher.close();
  }

  #record(path: string, state: FileState | undefined): void {
    const before = this.#now.get(path);
    if (before?.identity === state?.identity) return;
    if (state) this.#now.set(path, state);
    else this.#now.delete(path);

    const change = { type: typeOf(before, state), path, content: (state ?? before)?.content };
    if (change.type === 'modified' && this.#openChange?.path === path) this.#openChange.content = change.content;
    else {
      if (this.#log.push(change) > KEPT_CHANGES) this.#log.shift();
      this.#openChange = change;
    }
  }
}

const isWithin = (path: string, folder: string): boolean => folder === '' || `${path}/`.startsWith(`${folder}/`);

function typeOf(before: FileState | undefined, now: FileState | undefined): FileChange['type'] {
  if (!now) return 'deleted';
  return before ? 'modified' : 'created';
}
