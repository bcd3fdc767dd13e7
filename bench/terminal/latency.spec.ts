import { writeFileSync } from 'node:fs';
import { expect, test } from 'soundstage/terminal';

const { BENCH_PROGRAM = '', BENCH_KEYS, BENCH_TIMES = '' } = process.env;

test('key presses', async ({ terminal }) => {
  const counter = await terminal.start(process.execPath, [BENCH_PROGRAM]);
  await expect(counter).toContainScreenText('count 0.');
  const times = [];
  for (let count = 1; count <= Number(BENCH_KEYS); count++) {
    const start = performance.now();
    await counter.press('x');
    await expect(counter).toContainScreenText(`count ${count}.`);
    times.push(performance.now() - start);
  }
  writeFileSync(BENCH_TIMES, JSON.stringify(times));
});
