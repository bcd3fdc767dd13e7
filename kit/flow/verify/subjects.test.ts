import { expect, test } from 'vitest';
import { loadFlow } from '../format/load-flow.ts';
import { folder } from '../testing/site.ts';
import { stepsAround, whyProtected } from './subjects.ts';

test('a mapped element that another flow counts is left alone', () => {
  const { path } = folder({
    'mapping.yml': 'version: 1\npages:\n  home: { path: /, elements: { save: { locator: { text: Save } } } }',
    'a.flow.yml': 'version: 1\nsteps:\n  - click: home.save\n  - expectUrl: /',
    'b.flow.yml': 'version: 1\nsteps:\n  - { expectCount: home.save, equals: 1 }',
  });
  const flow = loadFlow(path('a.flow.yml'));
  const [click] = flow.steps;

  expect(whyProtected(click, click.target, flow, stepsAround(flow), true)).toContain('b.flow.yml:3 counts it');
});
