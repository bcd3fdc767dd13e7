import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../testing/test-server.ts';
import { readOrMakeKey, SecretBox } from './secret-box.ts';

test('a secret opens only whole, in its format, and with its key', () => {
  const box = new SecretBox('key');
  const sealed = box.seal('pässword');
  const [format, iv, tag, text] = sealed.split('.');
  const shortTag = Buffer.from(tag, 'base64url').subarray(0, 12).toString('base64url');
  const spoilt = [['v2', iv, tag, text], [format, iv, tag], [format, iv, shortTag, text], [format, iv, tag, tag], []];

  expect([format, box.open(sealed)]).toEqual(['v1', 'pässword']);
  expect(box.seal('pässword')).not.toBe(sealed);
  expect(new SecretBox('another key').open(sealed)).toBeUndefined();
  for (const parts of spoilt) expect(box.open(parts.join('.'))).toBeUndefined();
});

test('the key is made once, for its owner alone, and one that was copied with a line break works', () => {
  const path = join(tempDir(), 'secret.key');
  const key = readOrMakeKey(path);

  expect(key).toMatch(/^[\w-]{43}$/);
  expect([readOrMakeKey(path), statSync(path).mode & 0o777]).toEqual([key, 0o600]);
  writeFileSync(path, 'copied\n');
  expect(readOrMakeKey(path)).toBe('copied');
});
