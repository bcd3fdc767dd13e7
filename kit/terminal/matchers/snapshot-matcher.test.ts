import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../../testing/helpers.ts';
import { matchers } from '../core.ts';
import { printed } from '../testing/helpers.ts';

test("writes, compares and renews a masked snapshot as the runner's flag allows", async () => {
  const dir = tempDir();
  const path = join(dir, '__snapshots__/a.test.ts/total.txt');
  const match = async (text, flag, isNot = false) => {
    const context = { isNot, testPath: join(dir, 'a.test.ts'), snapshotState: { _updateSnapshot: flag } };
    return matchers.toMatchScreenSnapshot.call(context, await printed(text), 'total', { mask: [/\d+ ms/] });
  };

  await expect(match('5 parts', 'none')).rejects.toThrow('There was no snapshot');
  expect(existsSync(path)).toBe(false);
  await match('5 parts in 1 ms, 2 ms', 'new');
  expect(readFileSync(path, 'utf8')).toBe('5 parts in ***, ***\n');

  expect((await match('5 parts in 30 ms, 4 ms', 'new')).pass).toBe(true);
  expect((await match('6 parts', 'new')).message()).toContain('line 1\n  - 5 parts in ***, ***\n  + 6 parts');
  expect((await match('6 parts', 'all', true)).pass).toBe(false);
  expect(readFileSync(path, 'utf8')).toContain('5 parts');
  await match('6 parts', 'all');
  expect(readFileSync(path, 'utf8')).toBe('6 parts\n');
});
