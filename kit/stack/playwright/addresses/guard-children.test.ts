import { describe, expect, test } from 'vitest';
import { devServer, KIT, outcomesOf, PASSES, refused, suite } from '../../../testing/guarded-suite.ts';

describe('a program that a run starts', () => {
  const script = `for (const url of [process.env.BASE_URL, ...process.argv.slice(2)])
    console.log(await fetch(url + '/seed', { method: 'DELETE' }).then((reply) => reply.text(), () => 'failed'));`;

  test('is given the stack in place of an address in its environment or arguments', async () => {
    const [dev, api] = [await devServer(), await devServer()];
    const project = suite(
      `stacks({ use: { baseURL: process.env.BASE_URL, apiURL: '${api.url}' } })`,
      {
        'seed.js': script,
        'app.spec.js': `${KIT}
          import { execFile, execSync } from 'node:child_process';
          import { promisify } from 'node:util';
          const twice = 'stack: DELETE /seed\\n'.repeat(2);
          test('blocking', ({}, { project }) => expect(String(execSync('node seed.js ' + project.use.apiURL))).toBe(twice));
          test('not blocking', async ({}, { project }) => {
            expect((await promisify(execFile)('node', ['seed.js', project.use.apiURL])).stdout).toBe(twice);
          });`,
      },
      { env: { BASE_URL: dev.url }, soundstage: { env: { WEB_PORT: String(api.port) } } },
    );

    expect(await outcomesOf(project)).toEqual({ blocking: 'passed', 'not blocking': 'passed' });
    expect(dev.connections + api.connections).toBe(0);
  });

  test('is refused in the global set-up, which blocks the run', async () => {
    const dev = await devServer();
    const setUp = `import { execSync } from 'node:child_process'; export default () => void execSync('node seed.js');`;
    const project = suite(
      `stacks({ globalSetup: './set-up.js' })`,
      { ...PASSES, 'seed.js': script, 'set-up.js': setUp },
      { env: { BASE_URL: dev.url } },
    );

    expect(await project.playwright()).toMatchObject({ exitCode: 2, all: refused(dev.url, 'BASE_URL') });
    expect(dev.connections).toBe(0);
  });
});
