import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { packageFile } from '../../common/index.ts';
import { folder } from '../../flow/testing/site.ts';

const NOWHERE = 'http://127.0.0.1:9';
const kit = folder();

// The copy of the kit has only the packages that an install always brings.
beforeAll(() => {
  for (const name of ['dist', 'package.json']) cpSync(packageFile(name), kit.path(name), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), '@playwright/test']) {
    const link = kit.path(`node_modules/${name}`);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(packageFile(`node_modules/${name}`), link, 'junction');
  }
});

test.concurrent.each([
  [['serve'], /^The service needs more packages: npm install --save-dev fastify@5 .* better-sqlite3@12$/],
  [['mcp'], /^The MCP server needs more packages: npm install --save-dev @modelcontextprotocol\/sdk@1$/],
  [['agent', 'Test it', '--model=openai:any', `--model-url=${NOWHERE}`], /^The agent needs more packages: .* ai@6 /],
])('%j names the optional packages that are missing', async (args, message) => {
  const options = { cwd: kit.dir, env: { NODE_PATH: '' }, reject: false };
  const { exitCode, stderr } = await execa(process.execPath, ['dist/cli/main.js', ...args, '--url', NOWHERE], options);

  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringMatching(message) });
});
