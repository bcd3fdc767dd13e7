import { expect, test } from 'vitest';
import { loadFlow } from '../../flow/format/load-flow.ts';
import { folder } from '../../flow/testing/site.ts';
import { isTelling } from './telling-checks.ts';

const FILL = '{ fill: { label: Name }, with: Ada }';
const HAS_NAME = '{ expectValue: { label: Name }, equals: Ada }';

test.for([
  [false, 'expectUrl: /admin'],
  [false, "click: { text: Go }, expectUrl: '*'"],
  [false, "{ expectText: { role: main }, matches: '.*' }"],
  [false, `${FILL}, press: Tab, ${FILL}, check: { label: Terms }, ${HAS_NAME}`],
  [false, 'check: { label: Terms }, { expectChecked: { label: Terms }, equals: true }'],
  [false, "{ keepText: { role: status }, as: n }, { expectText: { role: status }, equals: '${n}' }"],
  [true, "{ keepText: { role: status }, as: n }, reload, { expectText: { role: status }, equals: '${n}' }"],
  [true, 'expectUrl: /login'],
  [true, "{ expectText: { role: main }, matches: '\\d+ items' }"],
  [true, `${FILL}, click: { text: Save }, reload, ${HAS_NAME}`],
  [true, `${FILL}, { expectValue: { label: Name }, equals: ADA }`],
  [true, `${FILL}, { expectValue: { label: Billing name }, equals: Ada }`],
])('it is %s that this check is telling: goTo: /admin, %s', ([verdict, written]) => {
  const home = folder({ 'a.yml': `version: 1\nsteps: [goTo: /admin, ${written}]` });
  const { steps } = loadFlow(home.path('a.yml'));

  expect(isTelling(steps.at(-1), steps.slice(0, -1), 'http://localhost:3000')).toBe(verdict);
});
