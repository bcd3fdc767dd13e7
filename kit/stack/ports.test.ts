import { expect, onTestFinished, test } from 'vitest';
import { PortClaims } from './ports.ts';

async function claim(variables) {
  const claims = new PortClaims();
  onTestFinished(() => claims.release());
  return claims.forVariables(['A_PORT', 'B_PORT'], variables);
}

test('ports that are claimed but not yet in use are not given out twice', async () => {
  const first = await claim({ A_PORT: '19110', B_PORT: '19111' });
  const second = await claim({ A_PORT: '19111', B_PORT: '19112' });

  expect(first.values).toEqual({ A_PORT: '19110', B_PORT: '19111' });
  expect(second).toMatchObject({ values: { A_PORT: '19211', B_PORT: '19212' }, moved: { taken: 19_111, by: 100 } });
});

test('a variable without a value gets a port', async () => {
  expect(Number((await claim({ A_PORT: '19120' })).values.B_PORT)).toBeGreaterThanOrEqual(20_000);
});

test.each([
  [{ A_PORT: '80a' }, 'A_PORT is "80a"'],
  [{ A_PORT: '70000' }, 'A_PORT is "70000"'],
  [{ A_PORT: '19130', B_PORT: '19130' }, 'A_PORT and B_PORT are both 19130'],
])('%o is refused', async (variables, message) => {
  await expect(claim(variables)).rejects.toThrow(message);
});
