import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../testing/helpers.ts';
import { ServiceLog } from './service-log.ts';

test('the tail keeps the headline of an error with a long trace', () => {
  const log = new ServiceLog(join(tempDir(), 'web.log'));
  onTestFinished(() => log.close());
  const trace = Array.from({ length: 40 }, (_, depth) => `    at step${depth}`);
  for (const line of ['starting', 'DatabaseError: no such table', ...trace]) log.add(line);

  expect(log.tail()).toEqual(['DatabaseError: no such table', '…', ...trace.slice(-15)]);
  log.mark();
  expect(log.tail()).toEqual(trace.slice(-15));
});
