import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { tempFile } from '../../kit/testing/helpers.ts';

/** Starts a set-up script as npm does, through a shell that stays in between. `finish` gives all that it printed. */
async function startScript(body) {
  const script = tempFile(
    'script.mjs',
    `import { mustRun, run, step } from ${JSON.stringify(new URL('shell.mjs', import.meta.url).href)};
     const node = (code) => [process.execPath, '-e', code];
     const report = (error) => console.error(error.message);
     ${body}`,
  );
  const shell = spawn('sh', ['-c', '"$0" "$1"; :', process.execPath, script], {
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
