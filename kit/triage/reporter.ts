import type { FullConfig, Suite, TestCase, TestResult } from '@playwright/test/reporter';
import { attempt, isListening, isLocal } from '../common/index.ts';
import { annotateFailures } from './playwright/annotate.ts';
import { CollectingReporter } from './playwright/collecting-reporter.ts';
import { appendJobSummary } from './render/markdown.ts';
import { renderTerminal } from './render/terminal.ts';
import type { RunResults } from './results.ts';
import { triage } from './triage.ts';

const OUTPUT_LENGTH = 16_000;

/**
 * Waits only for text that is still in the stream's buffer. UI mode and editors replace `write` with a function that
 * never calls back, so a run that always waited would never end there.
 */
function printToStderr(text: string): Promise<void> {
  return new Promise((done) => {
    process.stderr.write(text, () => done());
    if (process.stderr.writableLength === 0) done();
  });
}

/** This reporter prints the triage on standard error and in GitHub's job summary. It leaves the exit code alone. */
export default class TriageReporter extends CollectingReporter {
  readonly #isSilent: boolean;
  readonly #root: string;
  #hasStacks = false;
  #output = '';
  #answers: Promise<boolean>[] = [];

  /** Playwright passes the options itself. */
  constructor(options: object = {}) {
    super(options);
    // `soundstage run` prints the triage itself.
    this.#isSilent = process.env.SOUNDSTAGE_RUN === '1' || this.isListing;
    this.#root = (options as { configDir?: string }).configDir ?? process.cwd();
  }

  override onBegin(config: FullConfig, suite: Suite): void {
    super.onBegin(config, suite);
    // With stacks, the config's baseURL is not where the app runs, and a connection to it fails the run.
    this.#hasStacks = config.projects.some(({ use }) => 'soundstage' in use);
    if (this.#isSilent || config.webServer || this.#hasStacks) return;
    const urls = new Set(suite.suites.flatMap((project) => project.project()?.use?.baseURL ?? []));
    // A reporter must not connect to another machine.
    const local = [...urls].filter((href) => URL.canParse(href) && isLocal({ href }));
    this.#answers = local.map((href) => isListening({ href }));
  }

  /** Output that belongs to no test comes from the web server, or from a worker that is starting. */
  onStdErr(chunk: string | Buffer, test?: TestCase): void {
    if (!test) this.#output = `${this.#output}${chunk}`.slice(-OUTPUT_LENGTH);
  }

  /** This comes before any reporter's `onEnd`, in which the HTML report is written. With stacks, `withStacks` does it. */
  onTestEnd(test: TestCase, { retry }: TestResult): void {
    const isLast = retry >= test.retries || test.outcome() !== 'unexpected';
    if (isLast && !this.#hasStacks) attempt('annotating a failure', () => annotateFailures([test]));
  }

  /** The triage is printed here and not in `onEnd`, so that it follows the summaries of all other reporters. */
  async onExit(): Promise<void> {
    if (this.#isSilent) return;
    try {
      const result = triage(await this.#runResults());
      // Another reporter may be writing JSON to standard output.
      await printToStderr(`\n${renderTerminal(result, process.stderr)}`);
      appendJobSummary(result);
    } catch (error) {
      // Playwright fails a run whose reporter throws.
      process.stderr.write(`Soundstage could not triage this run. Please report this: ${(error as Error).stack}\n`);
    }
  }

  async #runResults(): Promise<RunResults> {
    const results = this.results();
    const appAnswered = results.appAnswered || (await Promise.all(this.#answers)).includes(true);
    return { ...results, framework: 'playwright', root: this.#root, output: this.#output, appAnswered };
  }
}
