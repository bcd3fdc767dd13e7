import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { readJunit } from '../../../triage/junit/read-junit.ts';
import { project, read } from '../../testing/project.ts';
import { readOtherFailure } from '../other-failure.ts';
import { findBinaries } from './binaries.ts';
import { override } from './override.ts';

const PROGRAM = '#!/bin/sh';

afterEach(() => void vi.unstubAllEnvs());

function machineWith(files) {
  const dir = project(files);
  vi.stubEnv('PATH', [join(dir, 'node_modules/.bin'), join(dir, 'bin')].join(':'));
  for (const name of ['CHROMEDRIVER_PATH', 'GECKODRIVER_PATH', 'CHROME_PATH']) vi.stubEnv(name, undefined);
  return dir;
}

test('each browser gets the binaries that are there, so that none is downloaded', () => {
  const driver = 'cache/chromedriver/linux-1.2/chromedriver-linux64/chromedriver';
  const dir = machineWith({ 'bin/google-chrome': PROGRAM, [driver]: PROGRAM });
  const chrome = { browserName: 'chrome', 'goog:chromeOptions': { args: ['lang=en'] } };
  const config = { cacheDir: join(dir, 'cache'), reporters: ['spec'], capabilities: [{ alwaysMatch: chrome }] };

  const { capabilities, reporters } = override(config, { binaries: findBinaries(config), headless: true });

  expect(capabilities[0].alwaysMatch).toMatchObject({
    'goog:chromeOptions': { binary: join(dir, 'bin/google-chrome'), args: ['lang=en', '--headless'] },
    'wdio:chromedriverOptions': { binary: join(dir, driver) },
  });
  expect(reporters[0]).toBe('spec');
});

test('a driver that would have to be downloaded blocks the run, unless a grid has it', () => {
  const cacheDir = machineWith({ 'bin/firefox': PROGRAM, 'node_modules/.bin/geckodriver': PROGRAM });
  const config = { cacheDir, capabilities: [{ browserName: 'firefox' }] };

  expect(() => findBinaries(config)).toThrow('WebdriverIO needs geckodriver');
  expect(findBinaries({ ...config, port: 4444 })).toEqual([{}]);
});

test('the reporter records tests, retries and failed hooks', () => {
  const reportDir = project({});
  const [, [Reporter, options]] = override({}, { reportDir, binaries: [] }).reporters;
  const reporter = new Reporter(options);
  const error = { name: 'TypeError', message: 'a <b> & "c"\nd' };

  reporter.emit('runner:start', { cid: '0-1', specs: ['file:///shop/cart.js'] });
  reporter.emit('suite:start', { title: 'cart' });
  reporter.emit('test:retry', { title: 'adds', error });
  reporter.emit('test:pass', { title: 'adds' });
  reporter.emit('hook:end', { title: 'before' });
  reporter.emit('hook:end', { title: 'after', error });
  reporter.emit('runner:end', { failures: 1 });

  const errors = [{ message: 'TypeError: a <b> & "c"\nd' }];
  expect(readJunit(read(reportDir, '0-1.0.xml'), 'mocha', '/shop')).toMatchObject([
    { title: 'cart › adds', status: 'flaky', location: { file: '/shop/cart.js' }, errors },
    { title: 'cart › after', status: 'failed', errors },
  ]);
});

test('a worker that never reports the end of its spec is recorded', () => {
  const reportDir = project({});
  const { onWorkerStart, reporters } = override({}, { reportDir, binaries: [] });
  const reporter = new reporters[1][0]({ reportDir });

  for (const hook of onWorkerStart) hook('0-1', {}, ['cart.js']);
  reporter.emit('runner:start', { cid: '0-1', specs: ['cart.js'] });
  expect(readOtherFailure(reportDir)).toContain('ended before its spec had: cart.js');

  reporter.emit('runner:end', { failures: 0 });
  expect(readOtherFailure(reportDir)).toBeUndefined();
});

test.for([
  ['an onComplete hook that throws', { onComplete: () => Promise.reject(new Error('too slow')) }, /too slow/],
  ['bail', { bail: 1 }, /stop at a failure/],
  ["Mocha's bail", { mochaOpts: { bail: true } }, /stop at a failure/],
  ['a bail that was not reached', { bail: 2 }, /^nothing$/],
])('what is recorded beside one failed spec for %s', async ([, config, recorded]) => {
  const reportDir = project({});
  const { onComplete } = override(config, { reportDir, binaries: [] });

  await Promise.allSettled(onComplete.map((hook) => hook(1, config, [], { failed: 1 })));

  expect(readOtherFailure(reportDir) ?? 'nothing').toMatch(recorded);
});
