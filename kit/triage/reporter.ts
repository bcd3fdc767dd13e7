import type { FullConfig, FullResult, Reporter, Suite, TestCase, TestError } from '@playwright/test/reporter';
import { answersLocally } from './playwright/answers.ts';
import { toTestError } from './playwright/errors.ts';
import { fromReportedTest } from './playwright/reported-test.ts';
import { appendJobSummary, renderTerminal } from './render/index.ts';
import type { RunResults } from './results.ts';
import { triage } from './triage.ts';

const OUTPUT_LENGTH = 16_000;

/** Says why a run failed: on standard error, and in GitHub's job summary. It leaves the exit code to Playwright. */
export default class TriageReporter implements Reporter {
  readonly #isSilent: boolean;
  readonly #root: string;
  readonly #errors: TestError[] = [];
  #output = '';
  #config: FullConfig | undefined;
  #suite: Suite | undefined;
  #answers: Promise<boolean>[] = [];
  #status: FullResult['status'] | undefined;

  /** Playwright passes these itself. */
  constructor(options: object = {}) {
    const { _mode, configDir } = options as { _mode?: string; configDir?: string };
    // `soundstage run` prints the triage itself.
    this.#isSilent = process.env.SOUNDSTAGE_RUN === '1' || _mode === 'list' || process.argv.includes('--list');
    this.#root = configDir ?? process.cwd();
  }

  /** So that Playwright still shows its progress when this is the only reporter. */
  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig, suite: Suite): void {
    this.#config = config;
    this.#suite = suite;
    if (this.#isSilent || config.webServer) return;
    const urls = new Set(suite.suites.flatMap((project) => project.project()?.use?.baseURL ?? []));
    this.#answers = [...urls].map(answersLocally);
  }

  onError(error: TestError): void {
    this.#errors.push(error);
  }

  /** What belongs to no test comes from the web server, or from a worker that is starting. */
  onStdErr(chunk: string | Buffer, test?: TestCase): void {
    if (!test) this.#output = `${this.#output}${chunk}`.slice(-OUTPUT_LENGTH);
  }

  onEnd({ status }: FullResult): void {
    this.#status = status;
  }

  /** Here and not in `onEnd`, to come after the summaries of all other reporters. */
  async onExit(): Promise<void> {
    if (this.#isSilent) return;
    try {
      const result = triage(await this.#results());
      // Another reporter may be writing JSON to standard output.
      await new Promise((done) => process.stderr.write(`\n${renderTerminal(result, process.stderr)}`, done));
      appendJobSummary(result);
    } catch (error) {
      // Playwright fails a run whose reporter throws.
      process.stderr.write(`Soundstage could not triage this run. Please report this: ${(error as Error).stack}\n`);
    }
  }

  async #results(): Promise<RunResults> {
    return {
      framework: 'playwright',
      root: this.#root,
      tests: this.#suite?.allTests().map(fromReportedTest) ?? [],
      errors: this.#errors.map(toTestError),
      output: this.#output,
      appAnswered: Boolean(this.#config?.webServer) || (await Promise.all(this.#answers)).includes(true),
      interrupted: this.#status === 'interrupted',
      failed: this.#status === 'failed' || this.#status === 'timedout',
      failsOnFlaky: this.#config?.failOnFlakyTests,
    };
  }
}
