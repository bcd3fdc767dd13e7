import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StackClient } from '../stack-client.ts';

/*
 * A sign-in is good only on the stack where it was made, and only until the restore that takes its session away. So each
 * stack keeps a copy of the files that setup projects wrote there, and each worker a copy of the sign-ins that it saved.
 */

const COPIES = '.setup-files';
const NOT_FROM_THE_USER = /[\\/](node_modules|\.playwright-artifacts-\d+|playwright-transform-cache[^\\/]*)[\\/]/;
/** This matches a `storageState` that has a cookie or storage for an app on this machine. */
const SIGN_IN =
  /^\{\s*"cookies":.*"(domain|origin)":\s*"(https?:\/\/)?(([\w.-]*\.)?localhost|127\.0\.0\.1|\[::1\])[:"]/s;

/** These functions see the files as they are on disk. */
export const realFs: typeof fs = { ...fs };

type FsFunction = (...args: unknown[]) => unknown;

interface SavedSignIn {
  path: string;
  copy: string;
  /** How many snapshots the worker had when it saved this sign-in. Only a later one holds its session. */
  snapshots: number;
  isGone: boolean;
}

interface SetupFilesOptions {
  /** Whether each file that is written gets a copy on the stack. */
  isSetupProject?: boolean;
  /** Whether the running code is of the kind that signs in unless it finds a saved sign-in. */
  maySignIn?(): boolean;
}

/** The path of a stack's copy of a file. */
export function copyOnStack(stackDir: string, path: string): string {
  return join(stackDir, COPIES, createHash('sha256').update(path).digest('hex'));
}

/** Removes a stack's copies, and returns their names. */
export function forgetSetupFiles(stackDir: string): string[] {
  const folder = join(stackDir, COPIES);
  const names = realFs.existsSync(folder) ? realFs.readdirSync(folder) : [];
  realFs.rmSync(folder, { recursive: true, force: true });
  return names;
}

/** Makes this process read and write the copies. Returns the function that undoes it. */
export function useSetupFiles(stack: StackClient, { isSetupProject, maySignIn }: SetupFilesOptions = {}): () => void {
  const signIns: SavedSignIn[] = [];
  stack.onRestore = () => {
    for (const signIn of signIns) signIn.isGone ||= signIn.snapshots >= stack.ownSnapshots;
  };

  function usersPath(file: unknown): string | undefined {
    const path = file instanceof URL ? fileURLToPath(file) : file;
    const isUsers = typeof path === 'string' && !NOT_FROM_THE_USER.test(path) && !path.startsWith(stack.tempDir);
    return isUsers ? resolve(path) : undefined;
  }

  /** The copy that fits the data that the stack has now. */
  function fittingCopy(path: string): string | undefined {
    const own = signIns.findLast((one) => one.path === path && !one.isGone);
    return own?.copy ?? [copyOnStack(stack.dir, path)].find(realFs.existsSync);
  }

  function copyToWrite(path: string, data: unknown): string | undefined {
    if (isSetupProject) return copyOnStack(stack.dir, path);
    if (typeof data !== 'string' || !SIGN_IN.test(data)) return fittingCopy(path);
    const copy = join(stack.tempDir, 'sign-ins', randomUUID());
    signIns.push({ path, copy, snapshots: stack.ownSnapshots, isGone: false });
    return copy;
  }

  function isUnfitSignIn(path: string): boolean {
    if (!path.endsWith('.json') || !maySignIn?.() || fittingCopy(path) || !realFs.existsSync(path)) return false;
    return realFs.statSync(path).isFile() && SIGN_IN.test(realFs.readFileSync(path, 'utf8'));
  }

  const reading =
    (read: FsFunction): FsFunction =>
    (file, ...rest) => {
      const path = usersPath(file);
      const copy = path && (fittingCopy(path) ?? signIns.findLast((one) => one.path === path)?.copy);
      return read(copy ?? file, ...rest);
    };
  // Playwright's guide skips a sign-in if its file exists. The stack has no copy of an unfit one, so it is not found.
  const finding =
    (find: FsFunction): FsFunction =>
    (file, ...rest) => {
      const path = usersPath(file);
      return find(path && isUnfitSignIn(path) ? copyOnStack(stack.dir, path) : file, ...rest);
    };
  const writing =
    (write: FsFunction): FsFunction =>
    (file, data, ...rest) => {
      const path = usersPath(file);
      const copy = path && (typeof data === 'string' || ArrayBuffer.isView(data)) && copyToWrite(path, data);
      if (copy) {
        const options = (typeof rest[0] === 'function' ? undefined : rest[0]) as fs.WriteFileOptions;
        const appends = typeof options === 'object' && String(options?.flag).startsWith('a');
        realFs.mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
        if (appends && !realFs.existsSync(copy) && realFs.existsSync(path)) realFs.copyFileSync(path, copy);
        realFs.writeFileSync(copy, data as string, options);
      }
      return write(file, data, ...rest);
    };
  const copying =
    (copyFile: FsFunction): FsFunction =>
    (from, to, ...rest) => {
      const [source, target] = [usersPath(from), usersPath(to)];
      const copy = isSetupProject && source && fittingCopy(source);
      if (copy && target) realFs.copyFileSync(copy, copyOnStack(stack.dir, target));
      return copyFile(from, to, ...rest);
    };

  const undos = [
    wrapInFs(['readFile', 'createReadStream'], reading),
    wrapInFs(['existsSync', 'stat', 'access'], finding),
    wrapInFs(['writeFile'], writing),
    wrapInFs(['rename', 'copyFile'], copying),
  ];
  syncBuiltinESMExports();
  return () => {
    stack.onRestore = undefined;
    for (const undo of undos) undo();
    syncBuiltinESMExports();
  };
}

/** Wraps the functions of these names, in their callback, synchronous and promised forms. Returns the undoing. */
function wrapInFs(names: string[], wrap: (original: FsFunction) => FsFunction): () => void {
  const originals = [fs, fs.promises].flatMap((owner) =>
    names
      .flatMap((name) => [name, `${name}Sync`])
      .filter((name) => name in owner)
      .map((name) => ({ owner, name, original: Reflect.get(owner, name) })),
  );
  for (const { owner, name, original } of originals) Reflect.set(owner, name, wrap(original));
  return () => {
    for (const { owner, name, original } of originals) Reflect.set(owner, name, original);
  };
}
