import { Server } from 'node:net';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { tempDir, tempFile } from '../testing/helpers.ts';
import { sample } from '../testing/sample-stack.ts';
import { checkPorts } from './doctor/workflows.ts';

/* Root may listen on any port, so the system's refusal is stood in for. */

const FORBIDDEN = 19_180;

beforeEach(() => {
  const { listen } = Server.prototype;
  const spy = vi.spyOn(Server.prototype, 'listen').mockImplementation(function (port, ...rest) {
    if (port !== FORBIDDEN) return listen.call(this, port, ...rest);
    process.nextTick(() => this.emit('error', Object.assign(new Error('listen EACCES'), { code: 'EACCES' })));
    return this;
  });
  onTestFinished(() => spy.mockRestore());
});

test('a port that this user may not have moves, and is not called taken', async () => {
  const { workflow, notices } = sample('process', { env: { WEB_PORT: String(FORBIDDEN) } });
  await workflow.start();

  expect(notices[0]).toBe(`sample: port ${FORBIDDEN} is not allowed for this user, so its ports move up by 100`);
});

test('a fixed one stops the process runtime', async () => {
  const composeFile = tempFile(
    'compose.yml',
    `services: { web: { ports: ["${FORBIDDEN}:80"], x-process: { command: x } } }`,
  );

  await expect(sample('process', { composeFile }).workflow.start()).rejects.toThrow('is not allowed for this user');
});

test.each([
  [undefined, 'problem'],
  ['WEB_PORT', 'warning'],
])('for doctor, with the variable %s, it is a %s', async (variable, status) => {
  const request = { workflow: 'shop', service: 'web', port: FORBIDDEN, variable };

  expect(await checkPorts([request], tempDir())).toMatchObject([
    { status, message: expect.stringContaining('is not allowed for this user') },
  ]);
});
