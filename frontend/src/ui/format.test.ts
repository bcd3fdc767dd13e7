import { expect, test } from 'vitest';
import { formatBytes } from './format.ts';

test.each([
  [1, '1 kB'],
  [999_000, '999 kB'],
  [1e6, '1.0 MB'],
  [999.9e6, '999.9 MB'],
  [1e9, '1.0 GB'],
  [8.26e9, '8.3 GB'],
])('%d bytes are %s', (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});
