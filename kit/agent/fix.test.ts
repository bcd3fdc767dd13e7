import { expect, test } from 'vitest';
import { loadFlow } from '../flow/format/load-flow.ts';
import { folder, site } from '../flow/testing/site.ts';
import { fix } from './agent.ts';
import { restrictedBrowserOn } from './testing/authoring.ts';
import { browser, call, scriptedModel } from './testing/scripted-model.ts';

const FLOW = `version: 1
steps:
  - goTo: /
  # The main button.
  - click: { role: button, name: Order }
    timeout: 200
  - expectText: { role: status }   # what counts
    equals: Ordered
    timeout: 1000
`;
const page = (result) => `<label><input type="checkbox"> Terms</label><button>Help</button><output></output>
<button onclick="document.querySelector('output').value = document.querySelector('input').checked ? '${result}' : 'No'">Buy</button>`;
const [BUY, TERMS] = ['click: { role: button, name: Buy }', 'check: { label: Terms }'];
const save = (replaces) => call('save', { replaces });

async function fixed(html, turns, flow = FLOW, index = 1) {
  const [home, model, outputs] = [folder({ 'a.flow.yml': flow }), await scriptedModel(turns), []];
  const restricted = restrictedBrowserOn(await site({ '/': html }));
  const result = await fix(
    { flow: loadFlow(home.path('a.flow.yml')), index, why: 'It is gone.' },
    {
      browser: restricted,
      model: await model.open(),
      onStepComplete: ({ calls }) => void outputs.push(calls.at(-1).output),
    },
  ).finally(() => restricted.close());
  return { ...result, outputs, text: home.read('a.flow.yml') };
}

test.concurrent('a fix replaces an action, adds an earlier one in its second try, and keeps the rest as written', async () => {
  const { status, text, outputs, saved } = await fixed(page('Ordered'), [
    [browser(BUY), save(1)],
    [call('rewind', { keep: 1 }), browser(TERMS), save(0)],
    call('finish', { outcome: 'done', summary: 'Terms are new.' }),
  ]);

  expect(outputs[0]).toMatch(/Try 1 of 3 failed at step 3.*got further/s);
  expect(status).toBe('saved');
  expect(text).toBe(`version: 1
steps:
  - goTo: /
  - check: { label: Terms }
    added: by the agent
  # The main button.
  - click: { role: button, name: Buy }
    added: by the agent
  - expectText: { role: status }   # what counts
    equals: Ordered
    timeout: 1000
`);
  expect(saved.diff).toContain('-  - click: { role: button, name: Order }');
});

test.concurrent('a real bug is not fixed: expectations stay, and three tries are all', async () => {
  const help = [browser('click: { role: button, name: Help }'), save(0)];
  const { status, summary, text, outputs } = await fixed(page('Error'), [
    browser('expectVisible: { text: Help }'),
    browser('goTo: /?done'),
    [browser(TERMS, BUY), save(2)],
    save(1),
    help,
    help,
    help,
  ]);

  expect(outputs).toEqual([
    expect.stringContaining('a fix adds no expectation'),
    expect.stringContaining('through the page'),
    'An expectation or a checkpoint can never be replaced.',
    ...[1, 2, 3].map((count) => expect.stringContaining(`Try ${count} of 3 failed`)),
  ]);
  expect([status, summary, text]).toEqual(['failed', 'The flow still fails after 3 tries.', FLOW]);
});

const SUM = `version: 1
steps:
  - goTo: /
  - { fill: { label: Amount }, with: 5 }
  - click: { text: Double }
  - waitFor: { text: Done }
  - { expectValue: { label: Total }, equals: 10, timeout: 200 }
`;
const OFF_BY_TWO = `<label>Amount <input id="a"></label><label>Total <input id="t"></label><p>Done</p>
<button onclick="t.value = a.value * 2 + 2">Double</button><script>t.value = location.search.slice(1)</script>`;
const DOUBLE = 'click: { text: Double }';

test.concurrent.for([
  ['other input', 1, ['{ fill: { label: Amount }, with: 4 }'], 1, 'must still enter "5"'],
  ['input typed over', 2, ['{ fill: { role: textbox, name: Amount }, with: 4 }'], 0, 'over what the flow has entered'],
  [
    'the result typed in',
    4,
    ['{ fill: { role: textbox, name: Total }, with: 10 }'],
    0,
    'that an expectation looks for',
  ],
  ['an address for its clicks', 0, ['goTo: /?10'], 3, 'through the page'],
  ['no wait', 2, [DOUBLE], 2, 'only be replaced by another'],
])('a wrong result is not hidden with %s', async ([, keep, steps, replaces, why]) => {
  const turns = [
    [call('rewind', { keep }), browser(...steps), save(replaces)],
    call('finish', { outcome: 'failed', summary: 'No.' }),
  ];
  const { text, outputs } = await fixed(OFF_BY_TWO, turns, SUM, 4);

  expect([text, outputs[0]]).toEqual([SUM, expect.stringContaining(why)]);
});
