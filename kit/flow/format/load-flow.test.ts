import { describe, expect, test } from 'vitest';
import { folder } from '../testing/site.ts';
import { findFlows } from './find-flows.ts';
import { loadFlow } from './load-flow.ts';

const MAPPING = `version: 1
pages:
  cart:
    path: /cart
    elements:
      pay-button: { locator: { role: button, name: Pay } }
      circle: { locator: { role: button, within: cart.circle } }
  order: { path: /orders/:id }
`;
const CHECK = '  - expectUrl: /\n';

function load(text, files = {}, options = {}) {
  return loadFlow(folder({ 'a.flow.yml': text, 'mapping.yml': MAPPING, ...files }).path('a.flow.yml'), options);
}
const titles = (...args) => load(...args).steps.map(({ title }) => title);

test('steps name elements and pages of the mapping, or have locators of their own', () => {
  expect(
    titles(`version: 1
steps:
  - goTo: cart
  - click: cart.pay-button
  - back
  - fill: { label: Code, within: { role: row, hasText: Cable } }
    with: 0070
  - expectText: { testId: total }
    equals: 1.50
  - expectUrl: order`),
  ).toEqual([
    'Go to /cart',
    'Click cart.pay-button',
    'Go back',
    'Fill label "Code" in row with "Cable" with "0070"',
    'Expect test id "total" to have the text "1.50"',
    'Expect the URL /orders/:id',
  ]);
});

test('an included flow has its own variables, and gets values and secrets through "with"', () => {
  const part =
    'version: 1\nvariables: { user: ann, word: none }\nsteps:\n  - fill: { label: "${user}" }\n    with: ${word}';
  const flow = `version: 1
secrets: [KEY]
variables: { user: bob }
steps:
  - include: parts/part.yml
  - include: parts/part.yml
    with: { user: '\${user}!', word: '\${KEY}' }
${CHECK}`;

  expect(titles(flow, { 'parts/part.yml': part }, { variables: { user: '${x}' } }).slice(0, 2)).toEqual([
    'Fill label "ann" with "none"',
    'Fill label "${x}!" with "${KEY}"',
  ]);
});

describe('a mistake is named with file and line', () => {
  test.each([
    ['  - clik: cart.pay-button', ':3: unknown step "clik". Did you mean "click"?'],
    ['  - goto: /', ':3: unknown step "goto". Did you mean "goTo"?'],
    ['  - fill: { label: A }\n    whith: x', ':4: unknown key "whith". Did you mean "with"?'],
    ['  - fill: { label: A }', ':3: "with" is missing.'],
    ['  - click:\n      role: button\n      nam: Pay', ':5: unknown key "nam". Did you mean "name"?'],
    ['  - click: { role: buton }', ':3: unknown role "buton". Did you mean "button"?'],
    ['  - click: { label: A, text: B }', ':3: give exactly one of: role, label'],
    ['  - click: [a]', ':3: "click" must be text or a map.'],
    ['  - click: #id', ':3: "click" has no value. One that starts with # needs quotes.'],
    ['  - click: cart.pay-buton', ':3: unknown element "cart.pay-buton". Did you mean "cart.pay-button"?'],
    ['  - click: cart.circle', 'mapping.yml:7: "within" goes more than 10 deep, or in a circle.'],
    ['  - click: { frame: Pay }', ':3: "frame" stands only under "within".'],
    ['  - click: cart.pay-button\n    press: Enter', ':4: this step has both "click" and "press".'],
    ['  - goTo: kart', ':3: unknown page "kart". Did you mean "cart"?'],
    ['  - goTo: order', ':3: order is at /orders/:id.'],
    ['  - goTo: /${who}', ':3: unknown variable "who".'],
    ['  - goTo: /${who', ':3: a "${" is not closed.'],
    ['  - click: { text: ${who} }', 'text with a variable needs quotes.'],
    ['  - goTo: /\n    timeout: 9999999', ':4: "timeout" can be at most 600000.'],
    ['  - expectVisible: { text: A }\n    optional: true', ':4: unknown key "optional".'],
    ['  - expectText: { text: A }\n    matches: (', ':4: Invalid regular expression'],
    ['  - expectResponse: /api\n    status: 200', ':3: expectResponse is about the action before it'],
    ['  - checkpoint: A\n    run: ls\n    status: 200', ':5: "status" goes with "call".'],
    ['  - checkpoint: A\n    run: curl ${url:api}', ':4: the shell reads this line.'],
    ['  - include: a.flow.yml', 'a.flow.yml would include itself.'],
    ['  - include: gone.yml', ':3: there is no file'],
    ['  - expectText: cart.pay-button\n    contains: Order #5', ':4: YAML takes "#5" for a comment.'],
    ['  - expectHidden:\n      text: Error #E12', ':4: YAML takes "#E12" for a comment.'],
    ['  - type: cart.pay-button', ':3: unknown step "type". Did you mean "fill"?'],
    ['  - assertVisible: cart.pay-button', 'Did you mean "expectVisible"?'],
    ['  - wait: 500', ':3: unknown step "wait". Did you mean "waitFor"? It takes an element'],
    ['  - run: ls', ':3: "run" belongs to a step that starts with "checkpoint: '],
    ['  - drag: cart.pay-button', ':3: unknown step "drag". Use one of: goTo, openTab, back,'],
    ['  - click cart.pay-button', ':3: a colon and a space follow the verb: "click: cart.pay-button".'],
    ['  - click: Pay now', ':3: unknown element "Pay now". For words on the page, write { text: "Pay now" }.'],
    ['  - click: "#pay"', ':3: unknown element "#pay". For a selector, write { css: "#pay" }.'],
    ['  - click:\n    role: button', ':4: "role" belongs to the element. Indent it further than "click".'],
    ['  - fill:\n      label: A\n      with: x', ':5: "with" belongs to the step. Put it right below "fill"'],
    ['  - fill: cart.pay-button\n  with: x', ':4: All mapping items must start at the same column. A further key'],
    ['  - fill: cart.pay-button\n      with: x', 'A further key of a step stands right below its verb'],
    ['  - expectText: cart.pay-button\n    equals: Total: 19', 'Text with ": " needs quotes'],
    ['  - expectText: cart.pay-button\n    matches: "\\d+"', 'Put the text in single quotes.'],
    ['  - expectText: cart.pay-button\n    matches: [0-9]+', 'Put the text in single quotes.'],
    ['  - expectText: cart.pay-button\n    matches: /^\\d+$/', ':4: write the regular expression without the slashes'],
    ['  - goTo: localhost:3000/a', ':3: a URL starts with "http://" or "https://"'],
    ['  - checkpoint: A\n    call: post /api', ':4: write the method in capitals: "POST".'],
    ['  -click: cart.pay-button', 'Line 3 needs a space after its "-".'],
    ['  - click:\u00a0cart.pay-button\n    optional: true', 'Line 3 has a no-break space'],
    ['  - &a [*a]', 'an alias refers to itself.'],
  ])('%s', (steps, message) => {
    expect(() => load(`version: 1\nsteps:\n${steps}\n${CHECK}`)).toThrow(message);
  });

  test.each([
    ['', 'a.flow.yml:1: the file needs the line "version: 1".'],
    ['version: "1"', ':1: the file needs the line "version: 1", with no quotes around the number.'],
    ['version: 2\nnews: 1', 'this file has version 2, and this Soundstage reads version 1.'],
    ['version: 1\nstep: []', ':2: unknown key "step". Did you mean "steps"?'],
    ['version: 1\nsteps:\n  - goTo: /\n  - waitFor: { text: A }', ':2: this flow checks nothing.'],
    [
      'version: 1\nsecrets: [KEY]\nvariables: { k: "a${KEY}" }\nsteps:\n  - expectUrl: /${k}',
      ':5: a secret can stand only in',
    ],
    [`version: 1\nsteps:\n${CHECK.repeat(1001)}`, ':1003: a flow can have at most 1000 steps'],
  ])('%#', (text, message) => {
    expect(() => load(text)).toThrow(message);
  });
});

test('a comment after a space, a number or quotes is a comment', () => {
  const steps = ['A # one', '1 #two', "'B' #three"].map((text) => `  - expectText: { css: p }\n    equals: ${text}\n`);
  expect(titles(`version: 1\nsteps:\n${steps.join('')}`)).toHaveLength(3);
});

test('variables that multiply are refused', () => {
  const lines = Array.from({ length: 40 }, (_, n) => `  v${n + 1}: \${v${n}}\${v${n}}`);
  expect(() => load(`version: 1\nvariables:\n  v0: x\n${lines.join('\n')}\nsteps:\n${CHECK}`)).toThrow(
    'at most 100000',
  );
});

test('a flow of checkpoints does not read the mapping', () => {
  expect(titles('version: 1\nsteps:\n  - { checkpoint: It runs, run: "true" }', { 'mapping.yml': '{' })).toHaveLength(
    1,
  );
});

test('a folder gives its *.flow.yml, and not the parts that they include', () => {
  const { dir, path } = folder({
    'b/c.flow.yaml': '',
    'a.flow.yml': '',
    'part.yml': '',
    'node_modules/d.flow.yml': '',
  });
  expect(findFlows(dir)).toEqual([path('a.flow.yml'), path('b/c.flow.yaml')]);
});

test.each([
  ["{ goTo: '/a/${id}' }", '{ keepUrl: /a, as: id }', '"id" is used before it is kept'],
  ["{ click: { text: '${id}' } }", '{ request: /a, keep: id }', '"id" is used before it is kept'],
  ["{ request: '/a/${id}', keep: id }", 'reload', '"id" is used before it is kept'],
  ['{ checkpoint: A, run: echo $id }', '{ checkpoint: B, run: date, keep: id }', '"id" is used before it is kept'],
  ['{ keepUrl: /a, as: who }', 'reload', '"who" is a variable or a secret'],
  ["{ keepUrl: /a, as: id, matches: '(' }", 'reload', 'Invalid regular expression'],
  ["{ request: /a, keep: { id: { matches: '(' } } }", 'reload', 'Invalid regular expression'],
  ['{ checkpoint: A, run: date, keep: id, skip: No }', 'reload', 'can be skipped cannot keep'],
  ['{ checkpoint: A, run: date, keep: { id: { header: A } } }', 'reload', 'a command has no headers'],
  ['{ keep: id }', 'reload', 'write keepText'],
  ['click: { role: button, near: A, after: B }', 'reload', 'only one of: near, after'],
  ['click: { role: button, src: a }', 'reload', '"src" goes with "frame: true"'],
])('refuses %s before %s', (first, second, problem) => {
  const text = `version: 1\nvariables: { who: Ada }\nsteps:\n  - ${first}\n  - ${second}\n${CHECK}`;

  expect(() => load(text)).toThrow(problem);
});

test('a flow that was pasted with its Markdown fence names the fence', () => {
  expect(() => load(`\`\`\`yaml\nversion: 1\nsteps:\n${CHECK}\n\`\`\`\n`)).toThrow(':1: this line is a Markdown fence');
});
