import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../testing/project.ts';
import { chooseSuite } from './choose-suite.ts';

const ROBOT = '*** Test Cases ***\nLogin\n    No Operation\n';
const DRIVER = 'from selenium import webdriver\ndriver = webdriver.Chrome()\n';
const ALL = {
  'playwright.config.ts': '',
  'cypress.config.js': '',
  'wdio.conf.js': '',
  '.testcaferc.json': '',
  'login.robot': ROBOT,
  'smoke.py': DRIVER,
};

function choose(files, wanted, args = []) {
  const root = project(files);
  const { adapter, suite } = chooseSuite(root, wanted, args);
  return [adapter.name, ...[suite.config ?? suite.tests ?? []].flat().map((file) => relative(root, file))].join(' ');
}

test('frameworks come in their order, and --framework picks another', () => {
  const { adapter, others } = chooseSuite(project(ALL), undefined, []);

  expect([adapter, ...others].map(({ name }) => name).join()).toBe(
    'playwright,cypress,webdriverio,testcafe,robot,selenium',
  );
  expect(choose(ALL, 'Robot')).toBe('robot login.robot');
  expect(() => choose(ALL, 'jest')).toThrow('--framework is "jest".');
});

test.for([
  ['playwright e2e/playwright.config.mjs', { 'e2e/playwright.config.mjs': '', 'examples/playwright.config.ts': '' }],
  ['playwright playwright.config.ts', { 'playwright.config.js': '', 'playwright.config.ts': '' }],
  ['playwright ci/e2e.ts', { 'package.json': { scripts: { e2e: 'playwright test -c ci/e2e.ts' } }, 'ci/e2e.ts': '' }],
  ['playwright', { 'package.json': `\ufeff${JSON.stringify({ devDependencies: { '@playwright/test': '1' } })}` }],
  ['cypress cypress.json', { 'package.json': { devDependencies: { '@playwright/test': '1' } }, 'cypress.json': '' }],
  ['webdriverio config/wdio.local.conf.ts', { 'config/wdio.shared.conf.ts': '', 'config/wdio.local.conf.ts': '' }],
  [
    'testcafe tests/cart.js',
    { 'package.json': { devDependencies: { testcafe: '3' } }, 'tests/cart.js': 'fixture`cart`', 'tests/unit.js': '' },
  ],
  ['robot tests/a.robot', { 'tests/a.robot': ROBOT, 'tests/keywords.robot': '*** Keywords ***' }],
  [
    'selenium e2e/test_cart.py',
    {
      'e2e/conftest.py': DRIVER,
      'e2e/test_cart.py': 'def test_it(driver): pass',
      'unit/test_sum.py': 'def test_it(): pass',
    },
  ],
  [
    'selenium test/cart.js',
    {
      'test/driver.js': "import {\n  Builder,\n} from 'selenium-webdriver';\nnew Builder();",
      'test/cart.js': "import { open } from './driver.js';\nit('adds', open);",
      'test/sum.js': "it('sums', () => {});",
    },
  ],
])('finds %s', ([expected, files]) => {
  expect(choose(files)).toBe(expected);
});

test.for([
  ['a scraper', { 'prices.py': DRIVER }],
  ['installed packages', { 'node_modules/kit/playwright.config.ts': '', 'py/pyvenv.cfg': '', 'py/a.robot': ROBOT }],
])('%s is no suite', ([, files]) => {
  expect(() => choose(files)).toThrow('Found no Playwright');
});

test('of several configs, the user has to name one', () => {
  const files = { 'apps/shop/playwright.config.ts': '', 'apps/admin/playwright.config.ts': '' };

  expect(() => choose(files)).toThrow('several Playwright configs');
  expect(choose(files, undefined, ['-c', 'apps/shop'])).toBe('playwright apps/shop/playwright.config.ts');
});
