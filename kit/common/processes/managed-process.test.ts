import { ChildProcess } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ManagedProcess } from './managed-process.ts';

const options = { cwd: '.', env: process.env };

test('a program that is not there exits as in a shell, and is named', async () => {
  const program = new ManagedProcess(['no-such-program'], options);
  await program.stop();

  expect(program.exit).toEqual({ code: 127 });
  expect(program.startFailure).toBe('cannot run no-such-program in .: ENOENT');
});

test('a program that its signal aborts was killed, and did not fail to start', async () => {
  const aborter = new AbortController();
  const program = new ManagedProcess(['sleep', '120'], { ...options, signal: aborter.signal });
  onTestFinished(() => program.stop());
  aborter.abort();

  expect(await program.exited).toEqual({ code: 137, signal: 'SIGKILL' });
  expect(program.startFailure).toBeUndefined();
});

test('the pid of a program that has left nothing behind is not signalled, since another may have it', async () => {
  const program = new ManagedProcess(['true'], options);
  await program.exited;
  const kill = vi.spyOn(process, 'kill');
  onTestFinished(() => kill.mockRestore());
  await program.stopGroup();

  expect(kill).not.toHaveBeenCalled();
});

/* Linux has no consoles, so these look at what Node is asked for, and give the answer that Windows would. */
describe('on Windows', () => {
  function start() {
    const spawn = vi.spyOn(ChildProcess.prototype, 'spawn');
    const program = new ManagedProcess([process.execPath, '-e', 'process.stdin.resume()'], options);
    const started = { program, asked: spawn.mock.calls.at(-1)[0], child: spawn.mock.contexts.at(-1) };
    spawn.mockRestore();
    onTestFinished(() => program.stop());
    return started;
  }

  test('a program shares our console, so that Ctrl-C reaches it', () => {
    expect(start().asked.windowsHide).toBe(false);
  });

  test('a program that Ctrl-C has ended counts as interrupted, not as failed', async () => {
    const { program, child } = start();
    child.emit('exit', 3_221_225_786, null);

    expect(await program.exited).toEqual({ code: 130, signal: 'SIGINT' });
  });
});
