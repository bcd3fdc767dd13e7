import { openSync } from 'node:fs';
import { join } from 'node:path';

/** The limit of macOS, which is the lowest. A longer path is silently cut short, which puts the socket in another folder. */
const LONGEST_PATH = 103;

/**
 * The address of the supervisor's socket. It lies in `dir`, so that it is private and is removed with the folder. `id`
 * is unique to the run.
 */
export function socketAddressIn(dir: string, id: string, name = '.socket'): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\${id}${name}`;
  const path = join(dir, name);
  if (Buffer.byteLength(path) <= LONGEST_PATH) return path;
  // The folder stays open for as long as the process lives.
  if (process.platform === 'linux') return `/proc/${process.pid}/fd/${openSync(dir, 'r')}/${name}`;
  throw new Error(`${path} is too long for a socket. Set TMPDIR to a folder with a shorter path.`);
}
