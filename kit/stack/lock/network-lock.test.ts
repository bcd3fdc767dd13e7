import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasNamedMutexes, tryHold } from './named-mutex.ts';
import { holdNetworkLock, shareNetworkLock } from './network-lock.ts';

const isHeld = async (name) => {
  const release = await tryHold(name);
  release?.();
  return !release;
};

describe.runIf(hasNamedMutexes)('the network lock', () => {
  test('lets tests run side by side, and a change go alone, before later tests', async () => {
    const name = randomUUID();
    const events = [];
    const running = await Promise.all([shareNetworkLock(name), shareNetworkLock(name)]);

    const change = holdNetworkLock(name).then((release) => {
      events.push('change');
      release();
    });
    await expect.poll(() => isHeld(`${name}-gate`)).toBe(true);
    const later = shareNetworkLock(name).then((release) => {
      events.push('later test');
      release();
    });
    for (const release of running) {
      // A whole other lock is taken meanwhile, which a change that did not wait would have managed too.
      (await holdNetworkLock(randomUUID()))();
      events.push('test ends');
      release();
    }

    await Promise.all([change, later]);
    expect(events).toEqual(['test ends', 'test ends', 'change', 'later test']);
  });

  test('is shared with other processes, and freed when its holder is killed', async () => {
    const name = randomUUID();
    const built = new URL('../../../dist/stack/lock/network-lock.js', import.meta.url);
    const script = `await (await import('${built}')).holdNetworkLock('${name}'); console.log('held')`;
    const holder = spawn(process.execPath, ['--input-type=module', '-e', script]);
    onTestFinished(() => void holder.kill('SIGKILL'));
    await once(holder.stdout, 'data');
    expect(await isHeld(`${name}-gate`)).toBe(true);

    const waiting = shareNetworkLock(name);
    holder.kill('SIGKILL');
    (await waiting)();
    expect(await isHeld(`${name}-gate`)).toBe(false);
  });
});
