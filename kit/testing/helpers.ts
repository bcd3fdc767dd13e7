import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const sampleDir = fileURLToPath(new URL('sample', import.meta.url));

/** A folder that goes with the test. Its name has a space, as people's do. */
export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), 'kit test '));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function tempFile(name, content) {
  const path = join(tempDir(), name);
  writeFileSync(path, content);
  return path;
}

export function stateOf(pid) {
  return spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim();
}

/** A zombie, which only waits for its new parent to notice, does not count. */
export function isAlive(pid) {
  return /^[^Z]/.test(stateOf(pid));
}

/** The command lines of the processes that have `text` in their environment or arguments. It needs Linux. */
export function processesWith(text) {
  const read = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8').replaceAll('\0', ' ');
    } catch {
      return '';
    }
  };
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids
    .filter((pid) => (read(pid, 'environ') + read(pid, 'cmdline')).includes(text))
    .map((pid) => read(pid, 'cmdline'));
}

/** The containers, networks and volumes whose names contain `name`. */
export function dockerObjects(name) {
  const list = (kind, ...args) =>
    execFileSync('docker', [kind, 'ls', ...args, '--quiet', `--filter=name=${name}`], { encoding: 'utf8' })
      .split('\n')
      .filter(Boolean)
      .map((id) => `${kind} ${id}`);
  return [...list('container', '--all'), ...list('network'), ...list('volume')];
}
