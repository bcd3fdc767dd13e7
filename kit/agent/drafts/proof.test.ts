import { expect, test } from 'vitest';
import { loadFlow } from '../../flow/format/load-flow.ts';
import { folder } from '../../flow/testing/site.ts';
import { isProof } from './proof.ts';

const FILL = '{ fill: { label: Name }, with: Ada }';
const HAS_NAME = '{ expectValue: { label: Name }, equals: Ada }';

test.for([
  [false, 'expectUrl: /admin'],
  [false, "click: { text: Go }, expectUrl: '*'"],
  [false, "{ expectText: { role: main }, matches: '.*' }"],
  [false, 'expectHidden: { text: Error }'],
  [false, `${FILL}, press: Tab, ${FILL}, check: { label: Terms }, ${HAS_NAME}`],
  [false, 'check: { label: Terms }, { expectChecked: { label: Terms }, equals: true }'],
  [true, 'expectUrl: /login'],
  [true, "{ expectText: { role: main }, matches: '\\d+ items' }"],
  [true, `${FILL}, click: { text: Save }, reload, ${HAS_NAME}`],
  [true, `${FILL}, { expectValue: { label: Name }, equals: ADA }`],
  [true, `${FILL}, { expectValue: { label: Billing name }, equals: Ada }`],
])('it is %s that this proves something: goTo: /admin, %s', ([verdict, written]) => {
  const home = folder({ 'a.yml': `version: 1\nsteps: [goTo: /admin, ${written}]` });
  const { steps } = loadFlow(home.path('a.yml'));

  expect(isProof(steps.at(-1), steps.slice(0, -1), 'http://localhost:3000')).toBe(verdict);
});
