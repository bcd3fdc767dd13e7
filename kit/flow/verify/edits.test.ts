import { expect, test } from 'vitest';
import { YamlFile } from '../format/yaml-file.ts';
import { applyEdits } from './edits.ts';

const at = (...path) => ({ file: 'a', path: ['steps', ...path] });
const edit = (text, ...edits) => applyEdits(edits, new Map([['a', new YamlFile('a', text)]])).get('a');

test('a locator of several lines keeps its comments', () => {
  const text = 'steps:\n  - click:\n      role: button # why\n      # which\n      name: A # last\n    timeout: 5\n';

  expect(edit(text, { at: at(0, 'click'), replace: { text: 'a: "b", #c' } })).toBe(
    `steps:\n  - click:\n      # why\n      # which\n      { text: 'a: "b", #c' } # last\n    timeout: 5\n`,
  );
});

test('an alias and its anchor are changed once', () => {
  const text = 'steps:\n- click: &a { text: A }\n- click: *a\n';
  const edits = [0, 1].map((index) => ({ at: at(index, 'click'), replace: { text: 'B' } }));
  expect(edit(text, ...edits)).toBe(text.replace('A', 'B'));
});

test('steps are put between others in order, also in a list on one line and at the end of a file', () => {
  const edits = [
    { at: at(0), insert: 'after', step: { a: 1 } },
    { at: at(1), insert: 'before', step: { b: { c: 2 }, d: 3 } },
    { at: at(1), insert: 'after', step: { e: 4 } },
  ];

  expect(edit('steps:\n - back # 1\n\n # 2\n -\n   run: |\n     - x', ...edits)).toBe(
    'steps:\n - back # 1\n - a: 1\n\n - b: { c: 2 }\n   d: 3\n # 2\n -\n   run: |\n     - x\n - e: 4',
  );
  expect(edit('steps: [back, reload]', ...edits)).toBe(
    'steps: [back, { a: 1 }, { b: { c: 2 }, d: 3 }, reload, { e: 4 }]',
  );
});

test.each([
  ['steps:\n  # first\n  - a: 1\n    b: 2\n  - c\n  - d\n', 'steps:\n  # first\n  - x: 1\n  - x: 1\n  - d\n'],
  ['steps: [{ a: 1 }, c, d]', 'steps: [{ x: 1 }, { x: 1 }, d]'],
])('two like steps take the place of two others in %j', (before, after) => {
  const at = (index) => ({ file: 'f', path: ['steps', index] });
  const edits = [
    { at: at(0), insert: 'instead', step: [{ x: 1 }, { x: 1 }] },
    { at: at(1), remove: true },
  ];

  expect(applyEdits(edits, new Map([['f', new YamlFile('f', before)]])).get('f')).toBe(after);
});
