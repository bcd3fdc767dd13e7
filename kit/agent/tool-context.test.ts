import { expect, test } from 'vitest';
import { site } from '../flow/testing/site.ts';
import { authored } from './testing/authoring.ts';
import { browser, call } from './testing/scripted-model.ts';

const giveUp = call('finish', { outcome: 'failed', summary: 'No.' });
const pageIn = (body) => JSON.parse(body).messages.at(-1).content[0].content;

test.concurrent('the model is told what an outline lacks: dialogs, tabs and errors', async () => {
  const app = await site({
    '/': `<button onclick="confirm('Wipe all?'); window.open('/help').onload = () => (this.textContent = 'Opened')">Wipe</button>`,
    '/help': '<h1>Help</h1>',
    '/broken': (_, response) => response.writeHead(500, { 'content-type': 'text/html' }).end('Oops'),
  });
  const { asked } = await authored(app, [
    browser('goTo: /', 'click: { text: Wipe }', 'waitFor: { text: Opened }'),
    browser('goTo: /broken'),
    giveUp,
  ]);

  for (const part of ['asked "Wipe all?"', '/help in a new tab']) expect(pageIn(asked[1])).toContain(part);
  expect(pageIn(asked[2])).toContain('/broken answered 500');
  expect(pageIn(asked[2])).not.toContain('Wipe all?');
});

test.concurrent('steps are taken in any usual wrapping, and a failure says what to try', async () => {
  const wrapped = ['```yaml\n- goTo: /\n```', [{ goTo: '/' }], 'steps:\n  - goTo: /', 'goTo: /'];
  const { outputs, summary } = await authored(
    await site({ '/': '<button>Delete</button>'.repeat(2) }),
    [
      wrapped.map((steps) => call('browser', { steps })),
      call('browser', '{"steps": "- goTo'),
      browser('click: { text: Delete }'),
      browser('{ click: { text: Add }, timeout: 100 }'),
      call('finish', { outcome: 'failed', summary: 'x'.repeat(3000) }),
    ],
    { model: { provider: 'openai' }, maxSteps: 5 },
  );

  expect(outputs).toEqual([
    ...wrapped.map((_, index) => `${index + 1}. Go to /`),
    expect.stringContaining('not valid JSON'),
    expect.stringContaining('It finds 2 elements. Narrow it'),
    expect.stringContaining('Nothing has matched'),
    'Finished.',
  ]);
  expect(summary).toHaveLength(2000);
});
