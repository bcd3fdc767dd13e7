import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { appSources, draw, generateMutants, plant, withProbes } from './draw.ts';

const SOURCE = `// Größe 📦
export function isLow(a: boolean, b: boolean, c: boolean, name: string) {
  return '📦' !== name.trim() && !(a || b) && c;
}
`;
const sources = new Map([['a.ts', SOURCE]]);
const mutants = await generateMutants(sources);
const find = (original, replacement) =>
  mutants.find((one) => one.original === original && one.replacement === replacement);
const returned = (...chosen) => /return (.*);/.exec(plant(chosen, sources).get('a.ts'))[1];

test('a mutant replaces its own code, and keeps the order of the operators around it', () => {
  expect(find('name.trim()', 'name')).toMatchObject({ file: 'a.ts', firstLine: 3, lastLine: 3 });
  expect(returned(find('!(a || b)', 'a || b'))).toBe("'📦' !== name.trim() && (a || b) && c");
  expect(returned(find("'📦'", '""'), find('a || b', 'true'))).toBe('"" !== name.trim() && !(true) && c');
});

test('a seed always draws the same mutants, and another seed draws others', () => {
  expect(draw(mutants, 5, 'one')).toHaveLength(5);
  expect(draw(mutants.toReversed(), 5, 'one')).toEqual(draw(mutants, 5, 'one'));
  expect(draw(mutants, 5, 'two')).not.toEqual(draw(mutants, 5, 'one'));
});

test('a probe counts when its mutant is reached, and only then', async () => {
  const { probed, idOf } = await withProbes(mutants, sources);
  const { code } = transformSync(probed.get('a.ts'), { loader: 'ts' });
  const { isLow } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

  expect(isLow(false, false, true, '📦')).toBe(false);

  const counts = globalThis.__stryker__.mutantCoverage.static;
  expect(counts[idOf(find('name.trim()', 'name'))]).toBe(1);
  expect(counts[idOf(find('a || b', 'true'))]).toBeUndefined();
});

test("mutants of the app's own files can be built", async () => {
  const own = appSources(['frontend/src/places', 'contract/src/labels']);
  expect([...own.keys()].filter((file) => file.includes('.test.'))).toEqual([]);
  for (const mutant of draw(await generateMutants(own), 100, 'test')) {
    const loader = mutant.file.endsWith('x') ? 'tsx' : 'ts';
    expect(() => transformSync(plant([mutant], own).get(mutant.file), { loader })).not.toThrow();
  }
  expect(() => appSources(['kit'])).toThrow('"kit" has no source of the app');
});
