import { expect, test } from 'vitest';
import { site } from '../../flow/testing/site.ts';
import { authored } from '../testing/authoring.ts';
import { browser, call } from '../testing/scripted-model.ts';

/** A list of notes that a server keeps. */
async function notesApp({ isReset }) {
  let notes = ['Old'];
  const html = (response, body) => response.setHeader('content-type', 'text/html').end(body);
  const redirect = (response, location) => response.writeHead(303, { location }).end();
  const query = (request) => new URL(request.url, 'http://app').searchParams;
  const row = (note) =>
    `<li><a href="/note?${note}">${note}</a> <a href="/remove?note=${note}">Remove ${note}</a></li>`;
  const app = await site({
    '/': (request, response) =>
      html(
        response,
        `<h1>Notes</h1><a href="/about">About</a>${query(request).has('added') ? '<p>Added</p><a href="/about">Go on</a>' : ''}
        <form method="post" action="/add"><label>Note <input name="note"></label><button>Add</button></form>
        <button onclick="const tab = window.open(); fetch('/add', { method: 'POST', body: 'note=Milk' }).then(() => (tab.location = '/'))">Preview</button>
        <form method="post" action="/add" target="_blank"><button name="note" value="Milk">Publish</button></form>
        <a href="/remove?note=Old" target="_blank">Drop</a><a href="/about" target="_blank">Read</a><a href="/framed">Frame</a>
        <button onclick="window.open('/adding')">Quick</button>
        <button onclick="fetch('/broken', { method: 'POST' })">Share</button>
        <form action="/find"><label>Find <input name="q"></label></form>
        <button onclick="menu.hidden = false">Menu</button>
        <div id="menu" hidden><a href="/about">Help</a><button onclick="menu.hidden = true">Cancel</button></div>
        <ul>${[...new Set(notes)]
          .filter((note) => note.includes(query(request).get('q') ?? ''))
          .map(row)
          .join('')}</ul>
        <output>${notes.length}</output>`,
      ),
    '/add'(_, response, body) {
      notes.push(new URLSearchParams(body).get('note'));
      redirect(response, '/?added');
    },
    '/remove'(request, response) {
      notes = notes.filter((note) => note !== query(request).get('note'));
      redirect(response, '/');
    },
    '/find': (request, response) => redirect(response, `/?${query(request)}`),
    '/note': (request, response) => html(response, `<h1>${request.url.split('?')[1]}</h1>`),
    '/about': `<h1>About</h1><a href="/">Notes</a><button onclick="this.after('Liked')">Like</button>
      <script>fetch('/seen', { method: 'POST' })</script>`,
    '/seen': '',
    '/broken': (_, response) => response.writeHead(500).end(),
    '/adding': `<script>fetch('/add', { method: 'POST', body: 'note=Milk' })</script>`,
    '/framed': '<a href="/">Notes</a><iframe src="/draft"></iframe>',
    '/draft': `<form method="post" action="/add"><button name="note" value="Milk">Add</button></form>
      <button onclick="localStorage.draft = 1">Keep</button>`,
  });
  const fromSeed = (_, use) => {
    if (isReset) notes = ['Old'];
    return use();
  };
  return { ...app, isReset, fromSeed, notes: () => notes };
}

const click = (role, name) => `{ click: { role: ${role}, name: ${name} } }`;
/** For a link that is missing once the proof leaves out an earlier step. The proof waits for the whole timeout. */
const follow = (name) => `{ click: { role: link, name: ${name} }, timeout: 3000 }`;
const sees = (role, name) => `{ expectVisible: { role: ${role}, name: ${name} }, timeout: 2000 }`;
const lacks = (role, name) => `{ expectHidden: { role: ${role}, name: ${name} }, timeout: 3000 }`;
const counts = (count) => `{ expectText: { role: status }, equals: ${count}, timeout: 2000 }`;
const ADD = ['{ fill: { label: Note }, with: Milk }', click('button', 'Add')];
const ADDED = '{ expectVisible: { text: Added }, timeout: 2000 }';
const FIND = (text) => [`{ fill: { label: Find }, with: ${text} }`, 'press: Enter'];
const POST = '{ request: POST /add, form: { note: Milk }, status: 303 }';
const PREVIEW = [click('button', 'Preview'), '{ switchTab: new, timeout: 3000 }'];
const IN_FRAME = (name) => [click('link', 'Frame'), click('button', `${name}, within: { frame: true }`)];
const ELSEWHERE = [click('link', 'About'), sees('heading', 'About')];
const MENU = click('button', 'Menu');

async function saving(steps, isReset = true) {
  const app = await notesApp({ isReset });
  const turns = [browser('goTo: /', ...steps), call('save', { name: 'a' })];
  const { outputs, files } = await authored(app, turns, { maxSteps: 2 });
  expect(outputs[0]).not.toContain('FAILED');
  return { answer: outputs[1], files, app };
}

test.concurrent.for([
  ['checks its write', [...ADD, sees('link', 'Milk')], /Without step 3 .*, it fails at step 4/],
  ['finds what it wrote', [...ADD, ...FIND('Mi'), sees('link', 'Milk')], /Without step 3 .*, it fails at step 6/],
  ['opens what it wrote', [...ADD, follow('Milk'), sees('heading', 'Milk')], /Without step 3 .* at step 5/],
  ['checks its write in the tab that it opens', [...PREVIEW, sees('link', 'Milk')], /Without step 2 .* at step 3/],
  [
    'checks the write of a form for a new tab',
    [click('button', 'Publish'), 'reload', sees('link', 'Milk')],
    /Without step 2 .* at step 4/,
  ],
  ['reads in a new tab', [click('link', 'Read'), 'switchTab: new', sees('heading', 'About')], /only reads/],
  ['sees a row go', [click('link', 'Remove Old'), lacks('link', 'Old')], /Without step 2 .*, it fails at step 3/],
  ['reads through a menu', [MENU, follow('Help'), sees('heading', 'About')], /only reads.* step 4/],
  ['looks at data from a request', [POST, 'reload', sees('link', 'Milk')], /Without step 2 .* at step 4/],
  ['cancels', [MENU, sees('link', 'Help'), click('button', 'Cancel'), counts(1)], /nothing changed.* step 3/],
])('a flow is saved that %s', async ([, steps, why]) => {
  expect(await saving(steps)).toMatchObject({ answer: expect.stringMatching(why), files: ['a.flow.yml'] });
});

test.concurrent.for([
  ['expects a button that is always there', [...ADD, sees('button', 'Add')], /also passes without step 3.* Add an/],
  ['ignores the data from its request', [POST, click('link', 'About'), sees('heading', 'About')], /without step 2/],
  ['ends on actions', [MENU, sees('link', 'Help'), ...ADD], /nothing checks, from step 4.*keep: 3/],
  ['checks only a later link', [...ADD, click('link', 'About'), sees('heading', 'About')], /passes without step 3/],
  [
    'checks only a link after a write by GET',
    [click('link', 'Remove Old'), click('link', 'About'), sees('heading', 'About')],
    /passes without step 2/,
  ],
  [
    'checks nothing in the tab that its write opens',
    [MENU, sees('link', 'Help'), ...PREVIEW, 'closeTab', sees('heading', 'Notes')],
    /stuck at step 5/,
  ],
  ['ignores the write of a form for a new tab', [click('button', 'Publish'), ...ELSEWHERE], /passes without step 2/],
  ['ignores the write of a link to a new tab', [click('link', 'Drop'), ...ELSEWHERE], /passes without step 2/],
  ['ignores a write that met a server error', [click('button', 'Share'), ...ELSEWHERE], /passes without step 2/],
  ['ignores the write of a pop-up', [click('button', 'Quick'), ...ELSEWHERE], /passes without step 2/],
  [
    'ignores a write in a frame',
    [...IN_FRAME('Add'), 'goTo: /about', sees('heading', 'About')],
    /passes without step 3/,
  ],
  [
    'ignores what a frame stores',
    [...IN_FRAME('Keep'), 'goTo: /about', sees('heading', 'About')],
    /passes without step 3/,
  ],
  ['only gets stuck', [...ADD, follow('Go on'), sees('heading', 'About')], /stuck at step 4.*keep: 3/],
  [
    'checks its write and not the action after it',
    [...ADD, ADDED, click('link', 'About'), click('button', 'Like'), sees('heading', 'About')],
    /passes without step 6/,
  ],
  ['finds what was listed anyway', [...FIND('Ol'), sees('link', 'Old')], /also passes without step 3/],
  ['reads its first page', [click('link', 'About'), 'back', sees('heading', 'Notes')], /only reads, and its first/],
  ['only misses something', [click('link', 'About'), lacks('heading', 'Notes')], /only reads, and its first/],
  ['cancels and sees nothing new', [MENU, click('button', 'Cancel'), counts(1)], /nothing changed.*first page already/],
])('a flow is refused that %s', async ([, steps, why]) => {
  expect(await saving(steps)).toMatchObject({ answer: expect.stringMatching(why), files: [] });
});

test.concurrent.for([
  ['the row that the first run left', [...ADD, sees('link', 'Milk')], /^Nothing.*data of your earlier runs/],
  ['the confirmation', [...ADD, ADDED], /^Saved/],
  [
    'a count that holds for two runs',
    [...ADD, "{ expectText: { role: status }, matches: '[23]', timeout: 2000 }"],
    /^Nothing/,
  ],
])('on an app that is not reset, it matters that a flow expects %s', async ([, steps, answer]) => {
  expect((await saving(steps, false)).answer).toMatch(answer);
});

test.concurrent('the proof leaves nothing behind of a flow that removes its own data', async () => {
  const remove = [follow('Remove Milk'), 'reload', lacks('link', 'Milk')];
  const { answer, app } = await saving([...ADD, counts(2), ...remove], false);

  expect([answer, app.notes()]).toEqual([expect.stringMatching(/^Saved.* Without step 5/), ['Old']]);
});
