import { dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { readWorkflows } from './workflows.ts';

test.each([
  [() => 'missing.env', 'missing.env: it does not exist'],
  [() => tempFile('web.env', 'A="open'), 'web.env:1: the value of A opens a quote'],
])("a fault in a service's env_file is found (%#)", async (envFile, message) => {
  vi.stubEnv('E2E_RUNTIME', 'process');
  const composeFile = tempFile(
    'compose.yml',
    `services: { web: { env_file: "${envFile()}", x-process: { command: x } } }`,
  );
  const config = { composeFile, workflows: [{ name: 'shop' }] };

  await expect(readWorkflows({ config, root: dirname(composeFile) })).rejects.toThrow(message);
});
