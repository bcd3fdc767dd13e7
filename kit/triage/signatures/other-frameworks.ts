import type { Signatures } from './signature.ts';

/** The messages of Cypress, WebdriverIO, TestCafe, Robot Framework and Selenium. */
export const otherFrameworks: Signatures = {
  environment: [],
  failures: [],
};
