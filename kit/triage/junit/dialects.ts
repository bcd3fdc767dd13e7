import { extname } from 'node:path';
import type { Artifact, TestResult } from '../results.ts';
import type { XmlElement } from './xml.ts';

/** JUnit XML has no standard. A dialect says how one tool writes it. */
export interface Dialect {
  /** Reads a test case's title and more. `suites` names the enclosing suites, the outermost first. */
  describe(testCase: XmlElement['attributes'], suites: string[]): Pick<TestResult, 'title'> & Partial<TestResult>;
  messageOf(failure: XmlElement): string;
  /** The number that the tool gives to a file's first line. Default: 1. */
  firstLine?: number;
}

/** The result of a test whose report mentions an earlier attempt, but not its error. */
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
  /** Cypress's `junit` reporter and the kit's own for Mocha and WebdriverIO put the whole title in the name. */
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
  /** Robot calls every failure an AssertionError, so the type is ignored. */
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
      // After a failed load, TestCafe continues on the error page, and lists the errors that follow before the cause.
      const main = errors.find((error) => error.startsWith('Failed to load the page')) ?? errors[0] ?? text;
      return main.replace(/\n\s*Browser: [\s\S]*/, '').replace(/^ {6,9}/gm, '');
    },
  },
} satisfies Record<string, Dialect>;

export function screenshotAt(path: string): Artifact {
  return { name: 'screenshot', contentType: 'image/png', path };
}
