import { writeFileSync } from 'node:fs';
import { CollectingReporter } from '../../../triage/index.ts';
import type { SuiteResults } from '../adapter.ts';

const ENDED_EARLY = 'Playwright ended before it had finished the run, as when process.exit() is called.';

/**
 * This reporter runs inside Playwright, and saves the results for the runner. The first save shows that Playwright
 * accepted its config and arguments. The second happens on exit, after all teardowns and reporters.
 */
export default class ResultsReporter extends CollectingReporter {
  #hasFinished = false;

  constructor(options: object = {}) {
    super(options);
    const save = (results: SuiteResults): void =>
      writeFileSync(String(process.env.SOUNDSTAGE_RESULTS_FILE), JSON.stringify(results));
    save({ tests: [] });
    process.once('exit', () => save({ ...this.results(), ...(!this.#hasFinished && { otherFailure: ENDED_EARLY }) }));
  }

  async onExit(): Promise<void> {
    this.#hasFinished = true;
  }
}
