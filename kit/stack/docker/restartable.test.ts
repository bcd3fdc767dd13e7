import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const script = fileURLToPath(new URL('restartable.sh', import.meta.url));

// Which of two signals the shell sees first is a race, so one kill shows little.
test.runIf(process.platform === 'linux')("gives a killed service's own exit code, each of 200 times", async () => {
  const wrapper = spawn('sh', [script, 'sh', '-c', 'echo up; exec sleep 60']);
  onTestFinished(() => void wrapper.kill());
  const endings = [];

  for await (const line of createInterface({ input: wrapper.stdout })) {
    if (line !== 'up' && endings.push(line) === 200) break;
    await expect
      .poll(() => readFileSync(`/proc/${wrapper.pid}/stat`, 'utf8'), { interval: 1, timeout: 20_000 })
      .toContain(') S ');
    wrapper.kill(line === 'up' ? 'SIGUSR2' : 'SIGUSR1');
  }

  expect(new Set(endings)).toEqual(new Set(['soundstage: the service exited with code 137']));
});
