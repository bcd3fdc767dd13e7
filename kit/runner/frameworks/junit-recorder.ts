import { appendFileSync } from 'node:fs';
import { XMLBuilder } from 'fast-xml-parser';

/* This file runs inside Mocha, which takes only one reporter, and WebdriverIO, which has none for JUnit. */

export interface RecordedTest {
  name: string;
  file?: string;
  project?: string;
}

export interface RecordedError {
  name?: string;
  message?: string;
  stack?: string;
}

const builder = new XMLBuilder({ ignoreAttributes: false, attributeNamePrefix: '$', suppressBooleanAttributes: false });

/** Appends each test as it ends, so that a run that is cut short keeps its results. */
export class JunitRecorder {
  readonly #path: string;
  #earlier: RecordedError[] = [];

  constructor(path: string) {
    this.#path = path;
  }

  willRetry(error: RecordedError): void {
    this.#earlier.push(error);
  }

  passed(test: RecordedTest): void {
    this.#append(test, { flakyFailure: this.#earlier.map(toElement) });
  }

  failed(test: RecordedTest, error: RecordedError): void {
    this.#append(test, { failure: toElement(error), rerunFailure: this.#earlier.map(toElement) });
  }

  skipped(test: RecordedTest): void {
    this.#append(test, { skipped: '' });
  }

  #append({ name, file, project }: RecordedTest, content: object): void {
    this.#earlier = [];
    appendFileSync(
      this.#path,
      `${builder.build({ testcase: { $name: name, $file: file, $project: project, ...content } })}\n`,
    );
  }
}

function toElement({ name, message, stack }: RecordedError): object {
  return { $type: name, $message: message, '#text': stack ?? '' };
}
