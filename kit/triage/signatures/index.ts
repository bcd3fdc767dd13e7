import type { Framework } from '../results.ts';
import { node } from './node.ts';
import { cypress } from './other-frameworks/cypress.ts';
import { robot } from './other-frameworks/robot.ts';
import { testcafe } from './other-frameworks/testcafe.ts';
import { webdriver } from './other-frameworks/webdriver.ts';
import { webdriverio } from './other-frameworks/webdriverio.ts';
import { playwrightActions } from './playwright-actions.ts';
import { playwrightAssertions } from './playwright-assertions.ts';
import { playwrightEnvironment } from './playwright-environment.ts';
import { playwrightRun } from './playwright-run.ts';
import type { FailureSignature, Signatures } from './signature.ts';
import { stacks } from './stacks.ts';

/** These signatures match what `soundstage run` reports if the app fails to start. */
const appStart: FailureSignature[] = [
  {
    category: 'other',
    pattern: /^(The app failed at its start: .*)/,
    confidence: 'HIGH',
    cause: ([what]) => `${what}`,
  },
  {
    category: 'other',
    pattern: /^(The app ended before it answered at .*)/,
    confidence: 'MEDIUM',
    cause: ([what]) => `${what} Run that by hand to see why, or set E2E_START_CMD to another command.`,
  },
];

const playwright: Signatures = {
  environment: [...stacks.environment, ...playwrightEnvironment, ...node.environment],
  failures: [...stacks.failures, ...playwrightRun, ...playwrightAssertions, ...playwrightActions, ...node.failures],
};

/** The first signature that matches wins, so the most general ones come last. */
function inOrder(...tables: Signatures[]): Signatures {
  return {
    environment: tables.flatMap(({ environment }) => environment),
    failures: [...appStart, ...tables.flatMap(({ failures }) => failures)],
  };
}

export function signaturesOf(framework: Framework): Signatures {
  if (framework === 'playwright') return inOrder(playwright);
  // Playwright's signatures apply too: Robot's Browser library passes its messages on, and WebdriverIO shares `expect`.
  return inOrder(cypress, webdriverio, testcafe, robot, webdriver, playwright);
}
