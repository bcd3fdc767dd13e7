import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { userProject } from '../../testing/command-line.ts';
import { processesWith } from '../../testing/helpers.ts';

const SPEC = `import { mergeTests } from '@playwright/test';
import { test as withStack } from 'soundstage';
import { expect, steps, test as withTerminal } from 'soundstage/terminal';

mergeTests(withStack, withTerminal)('fails', async ({ terminal, files, page, stack }) => {
  const post = \`fetch('\${stack.url('web')}/notes', { method: 'POST', body: 'note=typed' }).then(() => console.log('sent'))\`;
  const node = await steps.given('a shell', () => terminal.start('node', ['-e', post + '; setInterval(() => {}, 1000)'], { cwd: files.project().dir }));
  await steps.when('it posts', () => expect(node).toContainScreenText('sent', { timeout: 30_000 }));
  await page.goto('/');
  await expect(page.getByRole('listitem')).toHaveText('typed');
  await steps.then('it thanks', () => expect(node).toContainScreenText('thanks', { timeout: 10 }));
});`;

test('one test has a stack, a page and a terminal; its failure has steps, a picture and a recording, and leaves nothing', async () => {
  const { call, write, dir, temp } = userProject();
  await call('init');
  write('e2e/notes.spec.ts', SPEC);
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const env = { E2E_RUNTIME: 'process', TMPDIR: temp };
  const { stdout, stderr } = await execa(process.execPath, [cli, 'test', '--reporter=json'], {
    cwd: dir,
    env,
    reject: false,
  });
  expect(stdout, stderr).toContain('results');
  const [{ steps, error, attachments }] = JSON.parse(stdout).suites[0].specs[0].tests[0].results;
  const attached = (name) => readFileSync(attachments.find((file) => file.name === name).path, 'utf8');

  expect(
    steps.map(({ title }) => title),
    error?.message,
  ).toEqual(['Given a shell', 'When it posts', 'Then it thanks']);
  expect(error).toMatchObject({
    message: expect.stringMatching(/Expected: the text "thanks"[\s\S]*│ sent/),
    location: { line: 11 },
  });
  expect(attached('terminal-1.svg')).toContain('>sent</text>');
  const [header, ...events] = attached('terminal-1.cast').trim().split('\n').map(JSON.parse);
  expect(header).toMatchObject({ version: 2, width: 80, height: 24 });
  expect(events.map(([, , text]) => text).join('')).toBe('sent\r\n');
  expect([...readdirSync(temp).filter((name) => !name.includes('cache')), ...processesWith(temp)]).toEqual([]);
});
