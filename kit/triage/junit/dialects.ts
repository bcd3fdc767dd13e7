import { extname } from 'node:path';
import type { Artifact, TestResult } from '../results.ts';
import type { XmlElement } from './xml.ts';

/** How one writer of JUnit XML uses a format that has no standard. */
export interface Dialect {
  /** `suites` are the names of those around the test case, the outermost first. */
  describe(testCase: XmlElement['attributes'], suites: string[]): Pick<TestResult, 'title'> & Partial<TestResult>;
  messageOf(failure: XmlElement): string;
  /** What it calls a file's first line. */
  firstLine?: number;
}

/** For a report that tells of an earlier attempt, and not of its error. */
export const FLAKY_WITHOUT_ERROR = {
  status: 'flaky',
  errors: [{ message: 'It passed on a retry, and the report does not say how it failed before.' }],
} satisfies Partial<TestResult>;

const joinTitles = (...titles: (string | undefined)[]): string => titles.filter(Boolean).join(' › ');
const messageText = ({ attributes, text }: XmlElement): string => attributes.message || text;

function withType(failure: XmlElement): string {
  const { type = '' } = failure.attributes;
  return /^\w+Error$/.test(type) && !messageText(failure).startsWith(type)
    ? `${type}: ${messageText(failure)}`
    : messageText(failure);
}

export const DIALECTS = {
  /** Cypress's `junit` reporter, and ours for Mocha and WebdriverIO. The name is the whole title. */
  mocha: {
    describe: ({ name = '', project }) => ({ title: name, project }),
    messageOf: withType,
  },
  node: {
    describe: ({ name }, suites) => ({ title: joinTitles(...suites, name) }),
    // The error's class is only in the cause of the runner's own error.
    messageOf: (failure) => /^\s*cause: \[?(\w*Error\b[\s\S]*)/m.exec(failure.text)?.[1] ?? messageText(failure),
  },
  pytest: {
    describe: ({ name, classname }) => ({ title: joinTitles(/\.([A-Z]\w*)$/.exec(classname ?? '')?.[1], name) }),
    messageOf: (failure) =>
      messageText(failure) === 'collection failure'
        ? (failure.text.match(/(?<=^E +)\S.*/gm)?.at(-1) ?? failure.text)
        : messageText(failure).replace(/^assert /, 'AssertionError: assert '),
    firstLine: 0,
  },
  /** It calls every failure an AssertionError, so the type says nothing. */
  robot: {
    describe: ({ name, classname }) => ({ title: joinTitles(classname, name) }),
    messageOf: messageText,
  },
  testcafe: {
    describe({ name = '', classname }) {
      const [, title, unstable, screenshot] = /^(.*?)( \(unstable\))?(?: \(screenshots: (.*)\))?$/s.exec(name) ?? [];
      return {
        title: joinTitles(classname, title),
        ...(unstable && FLAKY_WITHOUT_ERROR),
        artifacts: screenshot && extname(screenshot) === '.png' ? [screenshotAt(screenshot)] : [],
      };
    },
    messageOf({ text }) {
      const errors = text.split(/^ {6}\d+\) /m).slice(1);
      // It goes on with the browser's error page, and names that failure after those that follow from it.
      const main = errors.find((error) => error.startsWith('Failed to load the page')) ?? errors[0] ?? text;
      return main.replace(/\n\s*Browser: [\s\S]*/, '').replace(/^ {6,9}/gm, '');
    },
  },
} satisfies Record<string, Dialect>;

export function screenshotAt(path: string): Artifact {
  return { name: 'screenshot', contentType: 'image/png', path };
}
