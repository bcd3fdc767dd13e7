/* Installs Soundstage as another team would, and runs a suite with it. */

import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, say, step, tool } from '../setup/shell.mjs';
import { type OutsideProject, outsideProject } from './outside-project.ts';

const INSTALL = ['install', '--save-dev', '--prefer-offline', '--no-audit', '--no-fund'];

async function expectPassing(project: OutsideProject): Promise<void> {
  const { verdict, counts } = JSON.parse(await project.run('npx', '--no', 'soundstage', 'run', '--json'));
  if (verdict !== 'DONE' || !(counts.passed > 0))
    throw new Error(`The verdict is ${verdict}, with ${counts.passed} passed.`);
  say(`  ${verdict}: ${counts.passed} passed`);
}

async function expectTypes(project: OutsideProject, spec: string): Promise<void> {
  const options = ['--noEmit', '--strict', '--module', 'node16', '--types', 'node'];
  const [node = '', ...args] = tool('typescript', 'tsc', ...options, 'playwright.config.ts', spec);
  await project.run(node, ...args);
}

/** The compiler copies source files, which the package must hold beside its build. */
async function expectCompiling(project: OutsideProject): Promise<void> {
  const flow = 'version: 1\nsecrets: [TOKEN]\nsteps: [{ checkpoint: Greets, run: echo hello, contains: hello }]';
  writeFileSync(join(project.dir, 'greet.flow.yml'), flow);
  for (const out of ['greet.sh', 'greet.spec.ts'])
    await project.run('npx', '--no', 'soundstage', 'flow', 'compile', 'greet.flow.yml', '--out', out);
  await project.run('sh', 'greet.sh');
  await expectTypes(project, 'greet.spec.ts');
}

async function fromEmptyFolder(name: string, source: string): Promise<void> {
  const project = outsideProject(name);
  await project.run('npm', ...INSTALL, source);
  await project.run('npx', '--no', 'soundstage', 'init');
  await expectPassing(project);

  await project.run('npm', ...INSTALL, '@types/node@20');
  await expectTypes(project, 'e2e/notes.spec.ts');
  await project.run('npm', 'pkg', 'set', 'type=module');
  await expectTypes(project, 'e2e/notes.spec.ts');
  await expectPassing(project);
  await expectCompiling(project);
}

async function pack(): Promise<string> {
  const project = outsideProject('packed');
  const name = await project.run('npm', 'pack', '--silent', root);
  return join(project.dir, name.trim());
}

let packing: Promise<string> | undefined;
const tarball = (): Promise<string> => (packing ??= pack());

const CHECKS: Record<string, [title: string, check: () => Promise<void>]> = {
  tarball: ['From the tarball, as CommonJS and as ESM', async () => fromEmptyFolder('tarball', await tarball())],
  git: [
    'From a git URL, so from the last commit, as CommonJS and as ESM',
    () => fromEmptyFolder('git', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`),
  ],
  jest: [
    'The terminal matchers in Jest',
    async () => {
      const project = outsideProject('jest');
      cpSync(new URL('jest-sample.txt', import.meta.url), join(project.dir, 'terminal.test.js'));
      await project.run('npm', ...INSTALL, await tarball(), 'jest@30');
      // The first run writes the snapshot, and the second may not.
      for (const flag of ['--ci=false', '--ci']) await project.run('npx', '--no', '--', 'jest', flag);
    },
  ],
  postgres: [
    'The PostgreSQL example',
    async () => {
      const project = outsideProject('postgres');
      cpSync(join(root, 'examples/postgres'), project.dir, {
        recursive: true,
        filter: (path) => !path.endsWith('node_modules'),
      });
      await project.run('npm', ...INSTALL, await tarball());
      await expectTypes(project, 'e2e/lending.spec.ts');
      await expectPassing(project);
    },
  ],
};

const asked = process.argv.slice(2);
try {
  const unknown = asked.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Error(`There is no check "${unknown}". Give any of ${Object.keys(CHECKS).join(', ')}.`);
  for (const [name, [title, check]] of Object.entries(CHECKS))
    if (asked.length === 0 || asked.includes(name)) await step(title, check);
} catch (error) {
  say(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
