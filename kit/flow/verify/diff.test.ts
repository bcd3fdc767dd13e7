import { expect, test } from 'vitest';
import { diffOf } from './diff.ts';

test('a diff leaves out a fingerprint that a formatter has spread over lines, and keeps the line numbers', () => {
  const mapping = (name, print) =>
    `a:\n  fingerprint:\n    {\n      tag: a,\n    }\nb:\n  locator: ${name}\n  fingerprint:\n    ${print}\nc: { d: 1 }\n`;
  const diff = diffOf({
    path: 'mapping.yml',
    before: mapping('Save', '{\n      name: "{Save}",\n    }'),
    after: mapping('Store', '{ name: Store }'),
  });

  expect(diff.match(/^[-+] .*/gm)).toEqual(['-  locator: Save', '+  locator: Store']);
  expect(diff).toContain('@@ -5,');
});
