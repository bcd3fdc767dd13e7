import { expect, test } from 'vitest';
import { tempFile } from '../../testing/helpers.ts';
import { urlsInTests } from './app-urls.ts';

const urlsIn = (line, chosenUrl, note) =>
  urlsInTests([tempFile('test', line)], { chosenUrl, context: { note } }).map(({ href }) => href);

test.for([
  `await driver.get('https://shop.example/cart?a=1');`,
  'self.browser.get(f"https://shop.example/{page}")',
  'fixture`cart`.page`https://shop.example`;',
  '    Open Browser    https://shop.example    chrome\r\n',
  'BASE_URL = os.getenv("BASE_URL", "https://shop.example")',
  `const baseUrl = process.env.SHOP || 'https://shop.example';`,
])('finds the site in %s', (line) => {
  expect(urlsIn(line)).toEqual(['https://shop.example']);
});

test.for([
  `// driver.get('https://shop.example');`,
  `assert.equal(link, 'https://shop.example');`,
  'driver.get(f"http://localhost:{port}/")',
])('finds none in %s', (line) => {
  expect(urlsIn(line)).toEqual([]);
});

test('the environment replaces a fallback, and the user is told of an address that it does not', () => {
  const notes = [];
  const lines = `const url = process.env.BASE_URL ?? 'https://old.example';\ndriver.get('https://shop.example');`;

  expect(urlsIn(lines, { href: 'http://localhost:1', source: 'BASE_URL' }, (note) => notes.push(note))).toEqual([
    'https://shop.example',
  ]);
  expect(notes).toEqual([expect.stringMatching(/^BASE_URL does not change https:\/\/shop\.example, .*test:2\.$/)]);
});
