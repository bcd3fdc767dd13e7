import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

/** Outside the checkout, so that nothing resolves to its packages. */
const place = mkdtempSync(join(tmpdir(), 'install check '));
process.once('exit', () => rmSync(place, { recursive: true, force: true }));
// A service may run as another user.
chmodSync(place, 0o755);

/** The shell of a user who has not started from one of our npm scripts. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|INIT_CWD)/.test(name)),
);
env.PATH = env.PATH?.replace(/[^:;]*node_modules[\\/]\.bin[:;]/g, '');

export interface OutsideProject {
  dir: string;
  /** Returns its output, and throws with it when it fails. */
  run(program: string, ...args: string[]): Promise<string>;
}

export function outsideProject(name: string): OutsideProject {
  const dir = join(place, name);
  mkdirSync(dir);
  return {
    dir,
    run: async (program, ...args) => (await execa(program, args, { cwd: dir, env, extendEnv: false })).stdout,
  };
}
