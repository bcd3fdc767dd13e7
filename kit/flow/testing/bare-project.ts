import { mkdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { execa } from 'execa';
import { folder } from './site.ts';

const modules = resolve(import.meta.dirname, '../../../node_modules');

/** A user's folder, which has Playwright and not the kit. */
export function bareProject(files = {}) {
  const home = folder(files);
  mkdirSync(home.path('node_modules'));
  for (const name of ['@playwright', '@types']) symlinkSync(`${modules}/${name}`, home.path(`node_modules/${name}`));
  const node = (script, args) => execa(process.execPath, [script, ...args], { cwd: home.dir, reject: false });
  return {
    ...home,
    playwright: (...args) => node(`${modules}/@playwright/test/cli.js`, args),
    async typeErrors(...args) {
      const flags = ['--noEmit', '--strict', '--noUnusedLocals', '--skipLibCheck', '--types', 'node'];
      return (await node(`${modules}/typescript/bin/tsc`, [...flags, ...args])).stdout;
    },
  };
}
