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

test('finds a text deep in a long one, and one that runs across elements', () => {
  const nodes = page([
    { role: 'paragraph', ref: 'e1', text: `${'Some words. '.repeat(500)}The code is ZX-4471.` },
    { role: 'paragraph', ref: 'e2', children: ['Total:', { role: 'strong', ref: 'e3', text: '12 EUR' }] },
  ]);

  expect(outline(nodes, String, { find: 'the code' })).toContain('The code is ZX-4471." @e1');
  expect(outline(nodes, String, { find: 'Total: 12' })).toBe('"Total:" @e2\n"12 EUR" @e3');
  expect(outline(nodes, String, { part: 1 })).toContain('ZX-4471');
});

test('the parts of a large page have all of it, and its menu gives way to its content', () => {
  const nodes = page([
    { role: 'navigation', children: rows(300, '|') },
    { role: 'main', children: [{ role: 'button', name: 'Save', ref: 'e1' }] },
  ]);
  const count = Number(/of (\d+)\)$/.exec(outline(nodes, String, { part: 1 }))[1]);
  const parts = Array.from({ length: count }, (_, index) => outline(nodes, String, { part: index + 1 }));

  expect(outline(nodes, String)).toMatch(/^navigation \(folded\): Item 0, Item 1, .*\nmain\n button "Save" @e1$/);
  expect(parts.join().match(/link "Item/g)).toHaveLength(300);
  expect(Math.max(...parts.map((part) => tokenizer.encode(part).length))).toBeLessThan(2000);
});

test('leaves out icons of a font, labels that repeat a name, and what lies behind a modal dialog', () => {
  const form = [
    { role: 'generic', cursor: 'pointer', ref: 'e1', text: 'Gift' },
    { role: 'checkbox', ref: 'e2', name: 'Gift' },
    { role: 'button', ref: 'e3', name: 'Help \uf140' },
  ];
  const behind = [
    { role: 'generic', ariaHidden: true, children: form },
    { role: 'dialog', name: 'Sure?' },
  ];

  expect(outline(page(form), String)).toBe('checkbox "Gift" @e2\nbutton "Help" @e3');
  expect(outline(page(behind), String)).toBe('dialog "Sure?"');
});
