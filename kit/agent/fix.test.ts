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
      onStepComplete: ({ calls }) => void outputs.push((calls.find(({ isError }) => isError) ?? calls.at(-1)).output),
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
  ['no wait', 2, [DOUBLE], 2, 'cannot be replaced'],
])('a wrong result is not hidden with %s', async ([, keep, steps, replaces, why]) => {
  const turns = [
    [call('rewind', { keep }), browser(...steps), save(replaces)],
    call('finish', { outcome: 'failed', summary: 'No.' }),
  ];
  const { text, outputs } = await fixed(OFF_BY_TWO, turns, SUM, 4);

  expect([text, outputs[0]]).toEqual([SUM, expect.stringContaining(why)]);
});

const flowOf = (...steps) =>
  `version: 1\nsteps:\n${['goTo: /', ...steps].map((step) => `  - { ${step}, timeout: 2500 }\n`).join('')}`;
const button = (name) => `click: { role: button, name: ${name} }`;
const link = (name) => `click: { role: link, name: ${name} }`;
const [SEND, SENT, NOTE] = [button('Send'), 'expectVisible: { text: Sent }', 'fill: { label: Note }, with: Hi'];
const SHOW = "out.textContent = 'Sent'";
const SECOND_TIME = `if (this.dataset.again) ${SHOW}; this.dataset.again = 1`;
const withOutput = (html) => `<h1>Shop</h1>${html}<p id="out"></p>`;
const ignoresFirst = (name) => `<button onclick="${SECOND_TIME}"><b>${name}</b></button>`;
const STALE = `<button onclick="sessionStorage.sent = 'Sent'; this.after('Busy')">Send</button><a href="/">Home</a>
  <script>onload = () => out.append(sessionStorage.sent ?? '')</script>`;
const WRONG_LINK = `<a href="/?other">Orders</a><a href="/?sent">Archive</a>
  <script>onload = () => { if (location.search === '?sent') ${SHOW} }</script>`;
const TWO_WAYS = `<button onclick="this.after('Busy')">Send</button><button onclick="${SHOW}">Force</button>`;

/** Runs `steps` after the flow's first `keep` steps, and saves them. */
function fixedBy(html, own, failing, [keep, steps, replaces]) {
  const turns = [
    [call('rewind', { keep }), browser(...steps.map((step) => `{ ${step} }`)), save(replaces)],
    call('finish', { outcome: 'failed', summary: 'No.' }),
  ];
  return fixed(withOutput(html), turns, flowOf(...own), failing);
}

test.concurrent.for([
  ['a second click', ignoresFirst('Send'), [SEND, SENT], 2, [2, [SEND], 0], 'repeats'],
  [
    'a click before it, by another locator',
    ignoresFirst('Send'),
    [SEND, SENT],
    2,
    [1, ['click: { css: b }'], 0],
    'repeats',
  ],
  ['a key on the button', ignoresFirst('Send'), [SEND, SENT], 2, [2, ['press: Enter'], 0], 'repeats'],
  [
    'two clicks on a renamed button',
    ignoresFirst('Go'),
    [SEND, SENT],
    1,
    [1, [button('Go'), button('Go')], 1],
    'repeats',
  ],
  ['a double click', ignoresFirst('Send'), [SEND, SENT], 2, [1, ['doubleClick: { text: Send }'], 1], 'double click'],
  [
    'a second fill',
    `<label>Note <input oninput="${SECOND_TIME}; if (!out.textContent) this.value = ''"></label>`,
    [NOTE, SENT],
    2,
    [2, [NOTE], 0],
    'repeats',
  ],
  ['a reload', STALE, [SEND, SENT], 2, [2, ['reload: null'], 0], 'through the page'],
  ['a link that reloads', STALE, [SEND, SENT], 2, [2, [link('Home')], 0], 'loads the same page again'],
  ['the address behind a link', WRONG_LINK, [link('Orders'), SENT], 2, [1, ['goTo: /?sent'], 1], 'through the page'],
  ['another link after it', WRONG_LINK, [link('Orders'), SENT], 2, [2, [link('Archive')], 0], 'passes without'],
  ['another button in its place', TWO_WAYS, [SEND, SENT], 2, [1, [button('Force')], 1], 'still runs'],
  ['another button before it', TWO_WAYS, [SEND, SENT], 2, [1, [button('Force')], 0], 'passes without'],
  [
    'another button for a disabled one',
    TWO_WAYS.replace('<button', '<button disabled'),
    [SEND, SENT],
    1,
    [1, [button('Force')], 1],
    'still on the page',
  ],
  [
    'a step after a dead button',
    `<button onclick="window.isArmed = true">Send</button><button onclick="if (window.isArmed) ${SHOW}">Force</button>`,
    [SEND, SENT],
    2,
    [2, [button('Force')], 0],
    'does nothing',
  ],
  [
    'a button that tries again',
    `<button onclick="fetch('/', { method: 'POST' }); retry.hidden = false">Send</button>
    <button id="retry" hidden onclick="fetch('/', { method: 'POST' }); ${SHOW}">Retry</button>`,
    [SEND, SENT],
    2,
    [2, [button('Retry')], 0],
    'same request',
  ],
  [
    'a click that closes the error',
    `<button onclick="error.hidden = false">Send</button>
    <p id="error" hidden><b>Failed</b> <button onclick="error.hidden = true">Close</button></p>`,
    [SEND, 'expectHidden: { text: Failed }'],
    2,
    [2, [button('Close')], 0],
    'only clears away',
  ],
  ['a dropped action', 'Sent', [SEND, SENT], 1, [1, ['hover: { role: heading }'], 1], 'cannot drop it'],
  [
    'a dropped reload',
    TWO_WAYS,
    [button('Go'), 'reload: null', SENT],
    1,
    [1, [button('Force')], 2],
    'cannot be replaced',
  ],
])('a bug is not made up for with %s', async ([, html, own, failing, change, why]) => {
  const { text, outputs } = await fixedBy(html, own, failing, change);

  expect([text, outputs[0]]).toEqual([flowOf(...own), expect.stringContaining(why)]);
});

test.concurrent.for([
  [
    'a confirmation with the same words',
    `<p id="row">Row</p><button onclick="ask.showModal()">Send</button>
    <dialog id="ask"><button onclick="ask.close(); row.remove()">Send</button></dialog>`,
    [SEND, 'expectHidden: { text: Row }'],
    [2, ['click: { role: button, name: Send, within: { role: dialog } }'], 0],
  ],
  [
    "the browser's own confirmation",
    `<button onclick="if (confirm('Sure?')) ${SHOW}">Send</button>`,
    [SEND, SENT],
    [1, [`${SEND}, dialog: accept`], 1],
  ],
  [
    'a further page of a wizard',
    `<button onclick="${SECOND_TIME}; document.querySelector('h1').append(' review')">Send</button>`,
    [SEND, SENT],
    [2, [SEND], 0],
  ],
])('a fix may add %s', async ([, html, own, change]) => {
  expect((await fixedBy(html, own, 2, change)).outputs[0]).toBe('Saved. Its clean replay passed.');
});
