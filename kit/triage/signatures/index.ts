import type { Framework } from '../results.ts';
import { appStart } from './app-start.ts';
import { node } from './node.ts';
import { otherFrameworks } from './other-frameworks.ts';
import { playwrightActions } from './playwright-actions.ts';
import { playwrightAssertions } from './playwright-assertions.ts';
import { playwrightEnvironment } from './playwright-environment.ts';
import { playwrightRun } from './playwright-run.ts';
import type { Signatures } from './signature.ts';
import { stacks } from './stacks.ts';

const playwright: Signatures = {
  environment: [...stacks.environment, ...playwrightEnvironment, ...node.environment],
  failures: [
    ...appStart,
    ...stacks.failures,
    ...playwrightRun,
    ...playwrightAssertions,
    ...playwrightActions,
    ...node.failures,
  ],
};

/** Playwright's follow, because Robot's Browser library passes its messages on, and WebdriverIO shares its `expect`. */
const others: Signatures = {
  environment: [...otherFrameworks.environment, ...playwright.environment],
  failures: [...appStart, ...otherFrameworks.failures, ...playwright.failures],
};

export function signaturesOf(framework: Framework): Signatures {
  return framework === 'playwright' ? playwright : others;
}
