import type { EventEmitter } from 'node:events';
import { JunitRecorder, type RecordedError, type RecordedTest } from '../junit-recorder.ts';

/* Runs inside Mocha, through `--require`. As a plugin and not a reporter, it leaves the user's reporter in place. */

interface MochaTest {
  file?: string;
  titlePath(): string[];
}

/** Mocha calls it with its runner as `this`. */
export function mochaGlobalSetup(this: EventEmitter): void {
  const recorder = new JunitRecorder(String(process.env.SOUNDSTAGE_JUNIT_FILE));
  const describe = (test: MochaTest): RecordedTest => ({ name: test.titlePath().join(' › '), file: test.file });
  this.on('pass', (test: MochaTest) => recorder.passed(describe(test)));
  this.on('pending', (test: MochaTest) => recorder.skipped(describe(test)));
  this.on('retry', (_: MochaTest, error: RecordedError) => recorder.willRetry(error));
  this.on('fail', (test: MochaTest, error: RecordedError) => recorder.failed(describe(test), error));
}
