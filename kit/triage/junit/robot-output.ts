import { resolve } from 'node:path';
import type { TestResult } from '../results.ts';
import { screenshotAt } from './dialects.ts';
import { childrenOf, descendantsOf, parseXml, type XmlElement } from './xml.ts';

/** Adds the locations, tags and screenshots that only Robot's output.xml has. `dir` is that file's folder. */
export function withRobotOutput(tests: TestResult[], xml: string, dir: string): TestResult[] {
  const details = new Map<string, Partial<TestResult>>();
  const visit = (suite: XmlElement, above: string[]): void => {
    const { name = '', source } = suite.attributes;
    for (const test of childrenOf(suite, 'test')) {
      const line = Number(test.attributes.line) || undefined;
      const images = descendantsOf(test).flatMap(({ text }) => /<img [^>]*?src="(?!data:)(.+?)"/.exec(text)?.[1] ?? []);
      details.set(`${[...above, name].join('.')} › ${test.attributes.name}`, {
        location: source ? { file: resolve(dir, source), line } : undefined,
        tags: childrenOf(test, 'tag').map(({ text }) => text.toLowerCase().replace(/^@?/, '@')),
        artifacts: images.map((image) => screenshotAt(resolve(dir, image))),
      });
    }
    for (const inner of childrenOf(suite, 'suite')) visit(inner, [...above, name]);
  };
  for (const suite of parseXml(xml).flatMap((top) => childrenOf(top, 'suite'))) visit(suite, []);
  return tests.map((test) => ({ ...test, ...details.get(test.title) }));
}
