import { shortPath } from '../../common/index.ts';
import { BlockedError } from '../blocked-error.ts';
import { listFiles } from '../project/files.ts';
import type { Adapter, Suite } from './adapter.ts';
import { cypress } from './cypress/cypress.ts';
import { playwright } from './playwright/playwright.ts';
import { robot } from './robot/robot.ts';
import { selenium } from './selenium/selenium.ts';
import { testcafe } from './testcafe/testcafe.ts';
import { webdriverio } from './webdriverio/webdriverio.ts';

/** The first of these frameworks that a project has is the default. */
const ADAPTERS = [playwright, cypress, webdriverio, testcafe, robot, selenium];

export interface ChosenSuite {
  adapter: Adapter;
  suite: Suite;
  /** The other frameworks that the project has. */
  others: Adapter[];
}

export function chooseSuite(root: string, wanted: string | undefined, args: string[]): ChosenSuite {
  const eligible = ADAPTERS.filter(({ name }) => name === (wanted?.toLowerCase() ?? name));
  if (eligible.length === 0) {
    throw new BlockedError(`--framework is "${wanted}".`, `Use one of ${ADAPTERS.map(({ name }) => name).join(', ')}.`);
  }
  const project = { root, files: listFiles(root) };
  const present = ADAPTERS.flatMap((adapter) => {
    const suite = adapter.find(project, args);
    return suite ? [{ adapter, suite }] : [];
  });
  const candidates = present.filter(({ adapter }) => eligible.includes(adapter));
  const chosen = candidates.find(({ suite }) => !suite.isGuess) ?? candidates[0];
  const others = present.filter((found) => found !== chosen).map(({ adapter }) => adapter);

  if (!chosen) {
    const titles = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(eligible.map(({ title }) => title));
    throw new BlockedError(
      `Found no ${titles} tests in ${root}.`,
      others[0]
        ? `It has ${others[0].title} tests: use --framework ${others[0].name}`
        : "Run this in the project's folder, or make a first test with: npx soundstage init",
      { kind: 'no-tests' },
    );
  }
  const { config, otherConfigs = [] } = chosen.suite;
  if (config && otherConfigs.length > 0) {
    throw new BlockedError(
      `There are several ${chosen.adapter.title} configs: ${[config, ...otherConfigs].map(shortPath).join(', ')}.`,
      `Run this in the folder of one, or name it as you would to ${chosen.adapter.title}, after "--".`,
    );
  }
  return { ...chosen, others };
}
