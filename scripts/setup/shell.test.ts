import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { tempFile } from '../../kit/testing/helpers.ts';
import { posingAs } from './testing/posing.ts';

/** Starts a set-up script as npm does, through a shell that stays in between. `finish` gives all that it printed. */
async function startScript(body, pose = {}) {
  const script = tempFile(
    'script.mjs',
    `import { mustRun, run, step } from ${JSON.stringify(new URL('shell.mjs', import.meta.url).href)};
     const node = (code) => [process.execPath, '-e', code];
     const report = (error) => console.error(error.message);
     ${body}`,
  );
  const shell = spawn('sh', ['-c', '"$0" "$@"; :', process.execPath, posingAs(pose), script], {
    env: { ...process.env, npm_lifecycle_event: 'e2e' },
  });
  let output = '';
  shell.stderr.on('data', (chunk) => {
    output += chunk;
  });
  const ended = once(shell.stderr, 'close');
  await expect.poll(() => output, { timeout: 30_000 }).toMatch(/^ready \d+\n/);
  return { shell, pid: Number(/\d+/.exec(output)[0]), finish: () => ended.then(() => output.replace(/.*\n/, '')) };
}

test('no program starts once npm has ended, even if none was running then', async () => {
  const { shell, finish } = await startScript(`
    const parent = process.ppid;
    console.error('ready ' + process.pid);
    while (process.ppid === parent) await new Promise(setImmediate);
    console.error('code ' + (await run(node('console.error("started")'))));`);
  shell.kill('SIGTERM');

  expect(await finish()).toBe('code 130\n');
});

test('an interrupted program is not blamed, and no other step takes its place', async () => {
  const { pid, finish } = await startScript(`
    const waits = 'process.on("SIGINT", () => process.exit(1)); console.error("ready " + process.ppid); setInterval(() => {}, 1000)';
    await mustRun(node(waits), 'It is broken.').catch(report);
    await step('Another way', () => run(node('console.error("started")'))).catch(report);`);
  process.kill(pid, 'SIGTERM');

  expect(await finish()).toBe('Interrupted.\nInterrupted.\n');
});

test.each([
  ['linux', 'SIGINT,SIGTERM'],
  ['win32', 'SIGTERM'],
])('on %s, Ctrl-C leaves a program to end by itself, having got %s', async (platform, signals) => {
  const { pid, finish } = await startScript(
    `const running = run(node(\`
       const got = [];
       process.on('SIGINT', () => got.push('SIGINT'));
       process.on('SIGTERM', () => setImmediate(() => { console.error([...got, 'SIGTERM'].join()); process.exit(3); }));
       require('fs').writeFileSync(\${JSON.stringify(process.argv[1] + '.pid')}, String(process.pid));
       console.error('ready ' + process.ppid);
       setInterval(() => {}, 1000);\`));
     const { readFileSync } = await import('node:fs');
     // This comes after the listener under test, and marks the end of what that sends.
     process.once('SIGINT', () => process.kill(Number(readFileSync(process.argv[1] + '.pid'))));
     console.error('code ' + (await running));`,
    { platform },
  );
  process.kill(pid, 'SIGINT');

  expect(await finish()).toBe(`${signals}\ncode 3\n`);
});
