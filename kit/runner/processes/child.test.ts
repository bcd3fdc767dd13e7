import { ChildProcess } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Child } from '../../../../dist/cli/run/processes/child.js';
import { Keeper } from '../../../../dist/cli/run/processes/keeper.js';

/* Linux has no consoles, so these look at what Node is asked for, and give the answer that Windows would. */

function startChild() {
  const keeper = new Keeper();
  const spawn = vi.spyOn(ChildProcess.prototype, 'spawn');
  const child = new Child({ program: process.execPath, args: ['-e', 'process.stdin.resume()'], cwd: '.' }, keeper);
  const started = { child, options: spawn.mock.calls[0][0], subprocess: spawn.mock.contexts[0] };
  spawn.mockRestore();
  onTestFinished(() => child.stop().then(() => keeper.close()));
  return started;
}

test('a program shares our console on Windows, so that Ctrl-C reaches it', () => {
  expect(startChild().options.windowsHide).toBe(false);
});

test('a program that Ctrl-C has ended on Windows counts as interrupted, not as failed', async () => {
  const { child, subprocess } = startChild();
  subprocess.emit('exit', 3_221_225_786, null);

  expect(await child.exited).toEqual({ exitCode: undefined, signal: 'SIGINT' });
});
