import { expect, test } from 'vitest';
import { loadFlow } from '../flow/format/load-flow.ts';
import { folder, site } from '../flow/testing/site.ts';
import { fix } from './agent.ts';
import { browser, call, scriptedModel } from './testing/scripted-model.ts';
import { venueOn } from './testing/session.ts';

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

async function fixed(html, turns) {
  const [home, model, outputs] = [folder({ 'a.flow.yml': FLOW }), await scriptedModel(turns), []];
  const venue = venueOn(await site({ '/': html }));
  const result = await fix(
    { flow: loadFlow(home.path('a.flow.yml')), index: 1, why: 'It is gone.' },
    { venue, model: await model.open(), onStepComplete: ({ calls }) => void outputs.push(calls.at(-1).output) },
  ).finally(() => venue.close());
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
