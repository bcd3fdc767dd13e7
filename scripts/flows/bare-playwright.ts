import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import { execa } from 'execa';
import { findBrowser } from '../../dist/stack/browser.js';
import type { StackClient } from '../../dist/stack/stack-client.js';
import { root, tool } from '../setup/shell.mjs';
import { readOutcome } from '../suite/report.ts';

export interface Timing {
  /** In milliseconds, as are both. */
  test: number;
  command: number;
}

/** A folder outside the checkout in which Playwright is installed, and Soundstage is not. */
export class BarePlaywright {
  readonly dir = mkdtempSync(join(tmpdir(), 'compiled-flows-'));

  constructor() {
    mkdirSync(join(this.dir, 'node_modules'));
    symlinkSync(join(root, 'node_modules/@playwright'), join(this.dir, 'node_modules/@playwright'), 'junction');
    writeFileSync(join(this.dir, 'package.json'), '{ "type": "module" }');
  }

  /** Runs a spec of this folder on a stack, which it knows only by its environment. Throws if it fails. */
  async run(spec: string, stack: StackClient, urls: Record<string, string>): Promise<Timing> {
    const use = { baseURL: urls.FRONTEND_URL, launchOptions: { executablePath: findBrowser(true)?.executablePath } };
    const report = join(this.dir, 'report.json');
    const config = { testMatch: spec, use, reporter: [['json', { outputFile: report }]] };
    writeFileSync(join(this.dir, 'playwright.config.js'), `export default ${JSON.stringify(config)};`);
    rmSync(report, { force: true });

    const [node = '', ...args] = tool('@playwright/test', 'playwright', 'test');
    const { durationMs } = await execa(node, args, { cwd: this.dir, env: { ...stack.env, ...urls }, reject: false });
    const [failure] = readOutcome(report).failures;
    if (failure) throw new Error(`${spec} failed at ${failure.where}\n${failure.message}`);
    const { suites } = JSON.parse(readFileSync(report, 'utf8')) as JSONReport;
    return { test: suites[0]?.specs[0]?.tests[0]?.results[0]?.duration ?? Number.NaN, command: durationMs };
  }

  remove(): void {
    rmSync(this.dir, { recursive: true, force: true });
  }
}
