import type { EventEmitter } from 'node:events';
import { dirname } from 'node:path';
import { JunitRecorder, type RecordedError, type RecordedTest } from '../junit-recorder.ts';
import { clearOtherFailure, recordOtherFailure, stoppedEarly } from '../other-failure.ts';

/* This file runs inside Mocha, through `--require`. It is a plugin, so the user's reporter stays in place. */

interface MochaTest {
  file?: string;
  titlePath(): string[];
}

interface MochaRunner extends EventEmitter {
  failures: number;
  /** The number of tests to run, or 0 in parallel mode. */
  total: number;
  suite: { bail(): boolean };
  stats: { tests: number };
}

/** Mocha calls this hook with its runner as `this`. */
export function mochaGlobalSetup(this: MochaRunner): void {
  const report = String(process.env.SOUNDSTAGE_JUNIT_FILE);
  const recorder = new JunitRecorder(report);
  const describe = (test: MochaTest): RecordedTest => ({ name: test.titlePath().join(' › '), file: test.file });
  this.on('pass', (test: MochaTest) => recorder.passed(describe(test)));
  this.on('pending', (test: MochaTest) => recorder.skipped(describe(test)));
  this.on('retry', (_: MochaTest, error: RecordedError) => recorder.willRetry(error));
  this.on('fail', (test: MochaTest, error: RecordedError) => recorder.failed(describe(test), error));

  recordOtherFailure(dirname(report), 'mocha', 'Mocha ended before its tests had, as when process.exit() is called.');
  this.on('end', () => {
    const hasStopped = this.suite.bail() && this.failures > 0 && this.stats.tests !== this.total;
    if (hasStopped) recordOtherFailure(dirname(report), 'mocha', stoppedEarly('Mocha'));
    else clearOtherFailure(dirname(report), 'mocha');
  });
}
