import { expect, test } from 'vitest';
import { joinList, splitList } from './list-cell.ts';
import { readText } from './read-text.ts';
import { RowCollector } from './table.ts';

const tooLarge = (what) =>
  expect.objectContaining({ status: 413, code: 'too-large', message: `The file has more than ${what}. Split it up.` });

test.each([
  ['250,000 rows', 250_000, 1],
  ['20,000,000 cells', 20_000, 1000],
])('a file can have %s, and no more', (what, rows, width) => {
  const [collector, cells] = [new RowCollector(), Array(width).fill('a')];
  for (let number = 1; number <= rows; number++) collector.add({ number, cells });
  collector.add({ number: rows + 1, cells: ['', ''] });

  expect(() => collector.add({ number: rows + 2, cells: ['a'] })).toThrow(tooLarge(what));
});

test('a row can have 1,000 columns, and be the last of a spreadsheet', () => {
  const add = (number, width) => () => new RowCollector().add({ number, cells: Array(width).fill('a') });

  expect(add(2 ** 20 + 1, 1000)).not.toThrow();
  expect(add(1, 1001)).toThrow(tooLarge('1,000 columns'));
  expect(add(2 ** 20 + 2, 1)).toThrow(tooLarge('1,048,576 lines'));
});

const read = (text) => readText(Buffer.from(text), undefined, () => 0);

test('a row of 200,000 characters is read', () => {
  expect(read(`name\n${'x'.repeat(200_000)}\nPen`).rows.map(({ cells }) => cells[0].length)).toEqual([4, 200_000, 3]);
});

test.each(['%PDF-1.7', ' <?xml version="1.0"?>', '<html>', '{ "a": 1 }', 'abc\0'])('%j is no table', (text) => {
  expect(() => read(text)).toThrow(expect.objectContaining({ status: 400, code: 'bad-file' }));
});

test.each(['<5 mm,qty', '[Tools],qty', 'Name <old>,qty', 'Manual %PDF,qty'])('%j can start a table', (text) => {
  expect(read(text).rows).toMatchObject([{ cells: text.split(',') }]);
});

test('a separator that the first line names is used, and that line has no number', () => {
  expect(read('"sep=|",,\r\na,b|c')).toMatchObject({ separator: '|', rows: [{ number: 1, cells: ['a,b', 'c'] }] });
});

test('only a file that is neither Unicode nor of a given encoding has a guessed one', () => {
  const isGuessed = (bytes, encoding?) => readText(bytes, encoding, () => 0).isEncodingGuessed;
  const latin = Buffer.from('Dübel', 'latin1');

  expect([
    isGuessed(latin),
    isGuessed(latin, 'windows-1252'),
    isGuessed(Buffer.from('\ufeffDübel', 'utf16le')),
  ]).toEqual([true, false, false]);
});

test('a list in one cell quotes only the entries that need it', () => {
  const entries = ['a', 'b;c', '"d"', 'pipe 1/2"', 'e,f'];

  expect(joinList(entries)).toBe('a; "b;c"; """d"""; pipe 1/2"; "e,f"');
  expect(splitList(joinList(entries))).toEqual(entries);
  expect(splitList('a ;; "b" \nc| ')).toEqual(['a', 'b', 'c']);
  expect(splitList('12345678 ,23456789,34567890')).toHaveLength(3);
  for (const cell of ['1234567,2345678', 'A12345678,23456789', '12345678,23456789A'])
    expect(splitList(cell)).toEqual([cell]);
});
