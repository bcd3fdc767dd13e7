import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../testing/helpers.ts';
import { LOG_FILE_BYTES, LogFile, stamped } from '../supervisor/log-file.ts';
import { LogReader } from './log-reader.ts';

test('a reader gets each line once, in order, while full files are replaced', () => {
  const path = join(tempDir(), 'web.log');
  const [file, reader, latecomer] = [new LogFile(path), new LogReader('web', path), new LogReader('web', path)];
  onTestFinished(() => {
    for (const open of [file, reader, latecomer]) open.close();
  });
  const halfFile = `${stamped('.'.repeat(10_000)).repeat(LOG_FILE_BYTES / 20_000)}`;
  const write = (...words) => {
    for (const word of words) file.append(Buffer.from(stamped(word) + halfFile));
  };
  const read = (from) => [...from.lines()].map(({ text }) => text).filter((text) => /^\w/.test(text));

  write('one');
  expect(read(reader)).toEqual(['one']);
  file.append(Buffer.from(stamped('late')));
  write('two');
  expect(read(reader)).toEqual(['late', 'two']);
  expect(read(reader)).toEqual([]);
  write('three', 'four');
  expect(read(reader)).toEqual(['three', 'four']);
  expect(read(latecomer)).toEqual(['three', 'four']);
});
