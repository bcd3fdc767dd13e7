import { cypress } from './other-frameworks/cypress.ts';
import { robot } from './other-frameworks/robot.ts';
import { testcafe } from './other-frameworks/testcafe.ts';
import { webdriver } from './other-frameworks/webdriver.ts';
import { webdriverio } from './other-frameworks/webdriverio.ts';
import type { Signatures } from './signature.ts';

/** WebDriver's come last, since they end with the most general. */
const ALL = [cypress, webdriverio, testcafe, robot, webdriver];

/** The messages of Cypress, WebdriverIO, TestCafe, Robot Framework and Selenium. */
export const otherFrameworks: Signatures = {
  environment: ALL.flatMap(({ environment }) => environment),
  failures: ALL.flatMap(({ failures }) => failures),
};
