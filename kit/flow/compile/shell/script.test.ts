import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { loadFlow } from '../../format/load-flow.ts';
import { folder } from '../../testing/site.ts';
import { compileScript } from './script.ts';

function compiled(steps, head = '') {
  const home = folder({ 'flows/a.flow.yml': `version: 1\n${head}\nsteps:\n${steps}`, 'flows/data/note': 'hello' });
  home.write('bin/a.sh', compileScript(loadFlow(home.path('flows/a.flow.yml')), home.path('bin')));
  return { ...home, run: () => execa('sh', [home.path('bin/a.sh')], { cwd: home.dir, reject: false }) };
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

test('refuses a step that a shell cannot do, with its line', () => {
  expect(() => compiled('  - { checkpoint: Up, call: /health }')).toThrow(
    /a\.flow\.yml:4.*only checkpoints with "run"/,
  );
});
