import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { loadFlow } from '../../format/load-flow.ts';
import { folder } from '../../testing/site.ts';
import { compileScript } from './script.ts';

function compiled(steps, head = '') {
  const home = folder({ 'flows/a.flow.yml': `version: 1\n${head}\nsteps:\n${steps}`, 'flows/data/note': 'hello' });
  home.write('bin/a.sh', compileScript(loadFlow(home.path('flows/a.flow.yml')), home.path('bin')));
  return { ...home, run: (env) => execa('sh', [home.path('bin/a.sh')], { env, reject: false }) };
}

test('runs commands in their folders, and skips what lacks a program', async () => {
  const { exitCode, stdout } = await compiled(`
  - { checkpoint: Reads, run: cat note, cwd: data, contains: hello }
  - { checkpoint: Refuses, run: exit 3, exitCode: 3 }
  - { checkpoint: Rare, run: no-such-tool, needs: { programs: [no-such-tool] } }`).run();

  expect(stdout).toBe(
    'ok   Checkpoint: Reads\nok   Checkpoint: Refuses\nskip Checkpoint: Rare (no-such-tool is not installed.)\nPARTIAL: a',
  );
  expect(exitCode).toBe(0);
});

test('keeps a value as text', async () => {
  const script = compiled(
    `  - { checkpoint: "It's $(touch title)", run: 'printf %s "$odd"', contains: '\${odd}' }`,
    `variables: { odd: "a'b\\"; $(touch value) \`touch value\` *" }`,
  );

  expect((await script.run()).stdout).toBe("ok   Checkpoint: It's $(touch title)\nPASS: a");
  expect(['title', 'flows/value'].filter((name) => existsSync(script.path(name)))).toEqual([]);
});

test.each([
  ['run: exit 4', 'exited with code 4, where 0 was expected'],
  ['run: "(exit 5)\\necho done"', 'exited with code 5, where 0 was expected'],
  ['run: echo no, contains: yes', 'did not print "yes"'],
  ['run: sleep 600, timeout: 100', 'did not end within 0.1 s'],
])('fails for %s, and runs nothing after it', async (keys, message) => {
  const result = await compiled(`  - { checkpoint: One, ${keys} }\n  - { checkpoint: Two, run: 'true' }`).run();

  expect(result).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(message) });
  expect(result.stdout).not.toContain('Two');
});

test('takes a secret from the environment, and does not show it', async () => {
  const script = compiled(`  - { checkpoint: Leaks, run: 'echo "key $KEY"; false' }`, 'secrets: [KEY]');

  expect((await script.run({ KEY: 's3.cr*t' })).stdout).toContain('| key ***');
  expect(await script.run()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('variable KEY') });
});

test('refuses a step that a shell cannot do, with its line', () => {
  expect(() => compiled('  - { checkpoint: Up, call: /health }')).toThrow(
    /a\.flow\.yml:4.*only checkpoints with "run"/,
  );
});
