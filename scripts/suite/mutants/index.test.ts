import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../setup/shell.mjs';
import { mutate, sideOf } from '../mutation/planted/mutant.ts';
import { MUTANTS } from './index.ts';

const read = (...path) => readFileSync(join(root, ...path), 'utf8');
const specs = readdirSync(join(root, 'e2e/workflows'));
const workflowOf = (spec) => spec.split('.')[0];

test.each(MUTANTS)('$name still applies, and its tag is in its workflow', (mutant) => {
  const source = read(mutant.file);
  expect(mutate(source, mutant)).not.toBe(source);

  const own = specs.filter((spec) => workflowOf(spec) === mutant.workflow);
  if (mutant.tag) expect(own.map((spec) => read('e2e/workflows', spec)).join()).toContain(`'${mutant.tag}'`);
});

test.each([...new Set(specs.map(workflowOf))])('%s has at least five, and two on each side', (workflow) => {
  const sides = MUTANTS.filter((mutant) => mutant.workflow === workflow).map(sideOf);

  expect(sides.length).toBeGreaterThanOrEqual(5);
  for (const side of ['frontend', 'backend'])
    expect(sides.filter((own) => own === side).length, side).toBeGreaterThanOrEqual(2);
});

test('no two have the same name', () => {
  const names = MUTANTS.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
});
