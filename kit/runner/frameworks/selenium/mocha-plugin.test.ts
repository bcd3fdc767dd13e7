import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { project } from '../../testing/project.ts';
import { readOtherFailure } from '../other-failure.ts';
import { mochaGlobalSetup } from './mocha-plugin.ts';

test.for([
  ['never ended', { ran: 1, ends: false }, /ended before its tests had/],
  ['was stopped by --bail', { ran: 1, ends: true }, /stop at a failure/],
  ['ran both, under --bail', { ran: 2, ends: true }, /^nothing$/],
])('what is recorded for a run of two tests that %s', ([, { ran, ends }, recorded]) => {
  const dir = project({});
  vi.stubEnv('SOUNDSTAGE_JUNIT_FILE', join(dir, 'report.xml'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const state = { total: 2, failures: 1, stats: { tests: ran }, suite: { bail: () => true } };
  const runner = Object.assign(new EventEmitter(), state);

  mochaGlobalSetup.call(runner);
  if (ends) runner.emit('end');

  expect(readOtherFailure(dir) ?? 'nothing').toMatch(recorded);
});
