import { PassThrough, Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONGEST_LINE, readLines } from './read-lines.ts';

async function linesOf(chunks) {
  const lines = [];
  await readLines(Readable.from(chunks), (line) => lines.push(line));
  return lines;
}

test('gives the same lines wherever the bytes are split', async () => {
  const bytes = Buffer.from('one\r\n\nZoë 🙂\r50%\r\r\nlast');
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: bytes.length - 1 }), { maxLength: bytes.length - 1 });
  await fc.assert(
    fc.asyncProperty(cuts, async (places) => {
      const starts = [0, ...places.sort((a, b) => a - b)];
      const chunks = starts.map((start, index) => bytes.subarray(start, starts[index + 1]));
      expect(await linesOf(chunks)).toEqual(['one', '', 'Zoë 🙂', '50%', '', 'last']);
    }),
    { seed: 1 },
  );
});

test('cuts a line that is longer than any string can be, and goes on with the next', async () => {
  const megabyte = 'x'.repeat(1024 ** 2);
  const whole = 'y'.repeat(LONGEST_LINE);

  expect(await linesOf([...Array(600).fill(megabyte), `\n${whole}\n`])).toEqual([
    `${'x'.repeat(LONGEST_LINE)} [line cut after 250000 characters]`,
    whole,
  ]);
});

test('lets other work run during a flood', async () => {
  const events = [];
  setImmediate(() => events.push('other work'));
  await readLines(Readable.from(['one\n', 'two\n']), (line) => events.push(line));

  expect(events).toEqual(['one', 'other work', 'two']);
});

test.each([
  [undefined, ['one', 'unfinished']],
  [new Error('socket hang up'), ['one', 'unfinished', '[the output broke off: socket hang up]']],
])('keeps what has arrived when the stream is destroyed with %s', async (error, expected) => {
  const [input, lines] = [new PassThrough(), []];
  input.write('one\nunfinished');
  await readLines(input, (line) => {
    lines.push(line);
    input.destroy(error);
  });

  expect(lines).toEqual(expected);
});
