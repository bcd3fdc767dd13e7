import { expect, test } from 'vitest';
import { loadFlow } from '../flow/format/load-flow.ts';
import { site } from '../flow/testing/site.ts';
import { authored } from './testing/authoring.ts';
import { browser, call, saveAndFinish } from './testing/scripted-model.ts';

const COUNTER = `<title>Counter</title><h1>Counter</h1>
<button onclick="document.querySelector('output').value++">Add</button><output>0</output>`;
const counter = () => site({ '/': COUNTER });
const ADD = 'click: { role: button, name: Add }';
const shows = (count) => `{ expectText: { role: status }, equals: ${count} }`;
const giveUp = call('finish', { outcome: 'failed', summary: 'It does not work.' });
const PLAN = [{ title: 'Add one', status: 'in_progress' }];

test.concurrent.for(['claude', 'gemini', 'openai'])('with %s, what ran is saved as a flow', async (provider) => {
  const app = await counter();
  const { status, home, usage, asked, plan } = await authored(
    app,
    [
      ['First the page.', call('plan', { items: PLAN }), browser(`goTo: ${app.baseUrl}/`)],
      browser(ADD, shows(1)),
      saveAndFinish('Add counts: up'),
    ],
    { model: { provider, price: '3/15' }, flow: { workflow: 'shop' } },
  );

  expect(status).toBe('saved');
  expect(home.read('add-counts-up.flow.yml')).toBe(`version: 1
name: 'Add counts: up'
workflow: shop
steps:
  - goTo: /
  - click: { role: button, name: Add }
  - expectText: { role: status }
    equals: 1
`);
  expect(plan).toEqual(PLAN);
  expect(usage).toEqual({ inputTokens: 3000, outputTokens: 300, cost: 0.0135 });
  expect(asked[1]).toContain('button \\"Add\\"');
});

test.concurrent('wrong calls are explained, and neither they nor a detour are saved', async () => {
  const { outputs, home } = await authored(await counter(), [
    'I will think first.',
    call('shell', { command: 'ls' }),
    call('plan', { items: [...PLAN, ...PLAN] }),
    browser('goTo: /', 'clik: { text: Add }'),
    [browser('goTo: /', '{ click: { role: button, name: Plus }, timeout: 100 }', ADD), call('look')],
    [browser(ADD, ADD), call('rewind', { keep: 2 }), browser(shows(1))],
    saveAndFinish('one'),
  ]);

  expect(outputs.slice(0, 5)).toEqual([
    expect.stringContaining('There is no tool "shell"'),
    expect.stringContaining('only one item can be in_progress'),
    expect.stringMatching(/No step ran. steps:2: unknown step "clik".*"click"/),
    expect.stringContaining('1. Go to /\nFAILED, and not recorded: Click button "Plus"'),
    'Not run, since a call before it failed.',
  ]);
  expect(loadFlow(home.path('one.flow.yml')).steps.map(({ title }) => title)).toEqual([
    'Go to /',
    'Click button "Add"',
    'Expect status to have the text "1"',
  ]);
});

test.concurrent("the model's word saves nothing, nor does a flow that expects nothing or fails its replay", async () => {
  let visits = 0;
  const app = await site({
    '/': (_, response) => response.setHeader('content-type', 'text/html').end(`<h1>Visit ${++visits}</h1>`),
  });
  const { status, outputs, files } = await authored(app, [
    call('finish', { outcome: 'done', summary: 'Trust me.' }),
    [browser('goTo: /', 'expectUrl: /'), call('save', { name: 'a' })],
    [browser('{ expectVisible: { text: Visit 1 }, timeout: 1000 }'), call('save', { name: 'a' })],
    giveUp,
  ]);

  expect([status, files]).toEqual(['failed', []]);
  expect([outputs[0], outputs[2], outputs[4]]).toEqual([
    expect.stringContaining('No flow is saved'),
    expect.stringContaining('must expect something that the app brings about'),
    expect.stringContaining('The clean replay failed at step 3'),
  ]);
});

test.concurrent('without verifying, it is tagged, and takes the name of no other flow', async () => {
  const app = await counter();
  const { saved, home } = await authored(app, [[browser('goTo: /', shows(0)), ...saveAndFinish('zero')]], {
    flow: { verify: false },
    files: { 'zero.flow.yml': 'mine' },
  });

  expect(saved).toMatchObject({ isVerified: false, file: home.path('zero-2.flow.yml') });
  expect([loadFlow(saved.file).tags, home.read('zero.flow.yml')]).toEqual([['@unverified'], 'mine']);
  expect(app.requests.filter(({ url }) => url === '/')).toHaveLength(1);
});

test.concurrent('a sub-agent has its own context, and hands back only its summary and steps', async () => {
  const { asked, reports, saved } = await authored(
    await counter(),
    [
      call('delegate', { task: 'Press Add once.' }),
      ['A private thought.', browser('goTo: /', ADD)],
      call('save', { name: 'mine' }),
      call('finish', { summary: 'It shows 1.' }),
      [browser(shows(1)), ...saveAndFinish('one')],
    ],
    { task: 'The whole task.' },
  );

  expect(reports.map(({ step, agent }) => `${step} ${agent}`)).toEqual(['2 sub', '3 sub', '4 sub', '1 main', '5 main']);
  expect([asked[1].includes('Press Add once.'), asked[1].includes('The whole task.')]).toEqual([true, false]);
  expect(asked[3]).toContain('There is no tool \\"save\\"');
  expect([asked[4].includes('It shows 1.'), asked[4].includes('A private thought.')]).toEqual([true, false]);
  expect(loadFlow(saved.file).steps).toHaveLength(3);
});

test.concurrent.for([
  [{}, 'step-limit', 20],
  [{ maxSteps: 3 }, 'step-limit', 3],
  [{ model: { price: '1000/0', budget: '2' } }, 'budget', 2],
])("with %j it ends at the %s, counting a sub-agent's steps", async ([options, status, steps]) => {
  const turns = [call('delegate', { task: 'Wait.' }), ...Array(30).fill('Hm.')];
  const result = await authored(await counter(), turns, options);

  expect({ ...result, asked: result.asked.length }).toMatchObject({ status, steps, asked: steps });
});

test.concurrent("a provider's error is named, without the key, and only a busy one is asked again", async () => {
  const error = (status, message) => ({ status, body: { type: 'error', error: { type: 'error', message } } });
  const app = await counter();

  await expect(authored(app, [error(401, 'bad key test-key'), giveUp])).rejects.toThrow(
    'The model claude:scripted refused the key. Check ANTHROPIC_API_KEY. It said: bad key ***',
  );
  await expect(authored(app, Array(3).fill(error(429, 'slow down')))).rejects.toThrow('is limiting requests');
  expect(await authored(app, [error(529, 'busy'), giveUp])).toMatchObject({ status: 'failed', steps: 1 });
});

test.concurrent('a flow that is saved counts, also if the provider then fails', async () => {
  const turns = [[browser('goTo: /', ADD, shows(1)), call('save', { name: 'one' })], { status: 400, body: {} }];

  expect(await authored(await counter(), turns)).toMatchObject({ status: 'saved', files: ['one.flow.yml'] });
});

test.concurrent('a run that finishes as failed has failed, also with a flow of the part that works', async () => {
  const turns = [[browser('goTo: /', ADD, shows(1)), call('save', { name: 'one' }), giveUp]];

  expect(await authored(await counter(), turns)).toMatchObject({ status: 'failed', files: ['one.flow.yml'] });
});

test.concurrent('where a plan needs approval, nothing runs before it', async () => {
  const app = await counter();
  const turns = [browser('goTo: /'), [call('plan', { items: PLAN }), browser('goTo: /')], browser('goTo: /')];
  const { status, steps } = await authored(app, turns, { approvePlan: async () => false });

  expect([status, steps, app.requests]).toEqual(['declined', 2, []]);
});

test.concurrent('a screenshot is sent with the text in it, once', async () => {
  const app = await site({
    '/': `<canvas width="600"></canvas><script>Object.assign(document.querySelector('canvas').getContext('2d'), { font: '40px sans-serif' }).fillText('Shelf 42', 20, 80)</script>`,
  });
  const { asked } = await authored(app, [browser('goTo: /'), call('screenshot'), call('look'), giveUp]);

  expect(asked.map((body) => [body.includes('Shelf 42'), body.includes('image/jpeg')]).slice(1)).toEqual([
    [false, false],
    [true, true],
    [false, false],
  ]);
});
