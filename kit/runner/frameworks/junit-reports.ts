import { mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../common/index.ts';
import { type DialectName, readJunit, type TestResult, withDeclaration } from '../../triage/index.ts';
import { readSource } from '../project/files.ts';
import type { SuiteRequest } from './adapter.ts';

export interface JunitReports {
  dir: string;
  /** Reads each report in the folder, and returns its file name with its tests. */
  read(): [string, TestResult[]][];
  tests(): TestResult[];
}

/** Creates an empty folder for a framework's JUnit reports. */
export function createReportFolder({ suite, context }: SuiteRequest, dialect: DialectName): JunitReports {
  const dir = mkdtempSync(join(context.tempDir, 'junit-'));
  const readOne = (name: string): TestResult[] => {
    try {
      return readJunit(readSource(join(dir, name)), dialect, suite.dir).map((test) =>
        withDeclaration(test, suite.tests ?? []),
      );
    } catch (error) {
      // The run is then judged by its exit code and its output.
      context.note(`A report of the framework's cannot be read, as when it is cut short: ${messageOf(error)}`);
      return [];
    }
  };
  const read: JunitReports['read'] = () =>
    readdirSync(dir)
      .filter((name) => name.endsWith('.xml'))
      .sort(new Intl.Collator('en', { numeric: true }).compare)
      .map((name) => [name, readOne(name)]);
  return { dir, read, tests: () => read().flatMap(([, tests]) => tests) };
}
