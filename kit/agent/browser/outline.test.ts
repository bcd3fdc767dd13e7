import { getEncoding } from 'js-tiktoken';
import { expect, test } from 'vitest';
import { outline } from './outline.ts';

const tokenizer = getEncoding('cl100k_base');
const rows = (count, text) =>
  Array.from({ length: count }, (_, index) => ({
    role: 'listitem',
    children: [{ role: 'link', name: `Item ${index}`, url: `/items/${index}` }, text],
  }));
const page = (children) => [{ role: 'generic', children }];

test('shows the first rows of a list, and finds any other', () => {
  const nodes = page([
    { role: 'list', children: rows(1000, 'in stock') },
    { role: 'button', name: 'More', disabled: true },
  ]);

  expect(outline(nodes, String)).toMatch(/"Item 11".*\n … 988 more of listitem\nbutton "More" \[disabled\]$/s);
  expect(outline(nodes, String, { find: 'item 777' })).toBe(
    'list\n listitem\n  link "Item 777" → /items/777\n  "in stock"',
  );
});

test('shows a wrapper with a name as text, since no step finds it by its role', () => {
  expect(outline([{ role: 'generic', name: 'Note' }], String)).toBe('"Note"');
});

test.each([
  'plain words and more',
  '在庫が少ない部品の一覧',
  '9f86d081-884c-7d65',
  '🔧🔩🧰',
  'Rindfleischetikettierung',
])('stays under 2,000 tokens on a page full of %s, and keeps its dialog', (text) => {
  const text120 = text.repeat(40);
  const nodes = page([
    ...Array(300).fill(text120),
    { role: 'dialog', name: 'Sure?', children: [{ role: 'button', name: 'Yes' }] },
  ]);
  const shown = outline(nodes, String);

  expect(shown).toMatch(/^dialog "Sure\?"\n button "Yes".*more lines/s);
  expect(tokenizer.encode(shown).length).toBeLessThan(2000);
});
