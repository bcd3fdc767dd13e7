import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { JunitRecorder, type RecordedError, type RecordedTest } from '../junit-recorder.ts';
import { clearOtherFailure } from '../other-failure.ts';

interface RunnerStart {
  cid: string;
  retry?: number;
  specs: string[];
  capabilities?: { browserName?: string };
}

interface TestEvent {
  title: string;
  file?: string;
  error?: RecordedError;
  errors?: RecordedError[];
  tags?: { name: string }[];
}

/** WebdriverIO creates this reporter in each worker. Its files are named `<worker>.<attempt>.xml`. */
export class JunitReporter extends EventEmitter {
  readonly isSynchronised = true;

  constructor({ reportDir }: { reportDir: string }) {
    super();
    this.once('runner:start', (start: RunnerStart) => {
      this.#record(start, new JunitRecorder(join(reportDir, `${start.cid}.${start.retry ?? 0}.xml`)));
      this.on('runner:end', () => clearOtherFailure(reportDir, start.cid));
    });
  }

  #record({ specs: [spec], capabilities }: RunnerStart, recorder: JunitRecorder): void {
    const suites: string[] = [];
    let hasFailure = false;
    const describe = ({ title, file = spec, tags = [] }: TestEvent): RecordedTest => ({
      name: [[...suites, title].filter(Boolean).join(' › '), ...tags.map(({ name }) => name)].join(' '),
      file: file?.startsWith('file:') ? fileURLToPath(file) : file,
      project: capabilities?.browserName,
    });
    const fail = (event: TestEvent): void => {
      hasFailure = true;
      recorder.failed(describe(event), event.error ?? event.errors?.[0] ?? {});
    };

    this.on('suite:start', ({ title }: TestEvent) => suites.push(title));
    this.on('suite:end', () => suites.pop());
    this.on('test:pass', (event: TestEvent) => recorder.passed(describe(event)));
    this.on('test:pending', (event: TestEvent) => recorder.skipped(describe(event)));
    this.on('test:retry', ({ error }: TestEvent) => recorder.willRetry(error ?? {}));
    this.on('test:fail', fail);
    this.on('hook:end', (event: TestEvent) => event.error && fail(event));
    this.on('runner:end', ({ failures, error }: { failures: number; error?: string }) => {
      if (failures === 0 || hasFailure) return;
      const message = error ?? 'The spec failed outside any test, as when it cannot be loaded. See the output above.';
      fail({ title: 'Starting the spec', error: { message } });
    });
  }
}
