import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { userProject } from '../../testing/command-line.ts';

test('an "up" that fails because its seed was refused a request leaves no stack running', async () => {
  const { call, write, temp } = userProject({}, { E2E_RUNTIME: 'process' });
  await call('init');
  write('playwright.config.ts', "export default { use: { baseURL: 'http://127.0.0.1:18439' } };");
  write(
    'soundstage.config.ts',
    `const seed = () => fetch('http://127.0.0.1:18439').catch(() => {});
    export default { composeFile: 'compose.yml', workflows: [{ name: 'notes', seed }] };`,
  );
  onTestFinished(() => call('down'));

  expect(await call('up')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('was refused') });
  expect(readdirSync(temp).filter((name) => name.startsWith('soundstage'))).toEqual([]);
});
