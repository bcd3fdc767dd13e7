/*
 * The flows that agreement.test.ts runs through the executor, as compiled specs and as shell scripts. A new verb or
 * option needs a row that passes and one that fails.
 *
 * A row has `steps`, and may have `head` (the flow's other keys), `files` and `env`. It passes unless it has one of:
 * - `fails`: a part of the message with which its last step fails;
 * - `missing`: the variable that its last step lacks;
 * - `skips`: the reasons for its skipped checkpoints, with `checksNothing` if those are all.
 * `check` gets each result, for further expectations. No report may match `leak`.
 */

import { expect } from 'vitest';
import { spellingsOf } from '../../common/secrets.ts';
import { TASK_PAGES, TASK_ROWS } from './task-rows.ts';

const FORM = `<form action="/done">
  <label>Name <input name="name"></label><input name="key" placeholder="Key" value="old">
  <label>Size <select name="size"><option value="s">Small<option value="l">Large</select></label>
  <label><input type="checkbox" name="gift"> Gift</label>
  <label><input type="checkbox" name="news" checked> News</label>
  <label for="f">Photo</label><input id="f" type="file" name="photo" hidden>
  <p hidden>Note</p><p>Note</p><textarea data-testid="odd"></textarea>
  <ul><li ondblclick="this.remove()">One<li onmouseenter="this.append('!')">Two</ul>
  <button>Send</button><button hidden>Never</button>
</form>
<button onclick="this.textContent += confirm('Sure?')" id="ask">Ask</button>
<button onclick="fetch('/flaky').then(() => fetch('/flaky')).then(() => this.remove())">Sync</button>
<button onclick="fetch('/cut'); fetch('/silent'); fetch('/api')">Break</button>
<output></output><script>document.querySelector('output').append(innerWidth); document.cookie = 'who=me'</script>`;

/** Each button but the last three shows an error, some time after it was clicked. */
const LATE = `<p hidden>Failed</p><h1>Note: <output></output></h1><input aria-label="Note"><i>Busy</i>
<script>const fail = () => {
  document.querySelector('p').hidden = false;
  for (const one of document.querySelectorAll('output, input')) one.value = 'Failed';
}</script>
<button onclick="setTimeout(fail, 400)">Timer</button>
<button onclick="setTimeout(fail, 900)">Long timer</button>
<button onclick="fetch('/slow').then(() => fetch('/slow')).then(fail)">Requests</button>
<button onclick="fetch('/slow').then(fail).then(() => setTimeout(() => document.querySelector('p').remove(), 3000))">Toast</button>
<button onclick="fetch('/silent', { method: 'POST' })">Stuck</button>
<button onclick="setInterval(() => fetch('/api', { method: 'POST' }), 50); fetch('/silent')">Poll</button>
<button onclick="new EventSource('/events'); setTimeout(() => document.querySelector('i').remove(), 700)">Stream</button>`;

const VEIL = 'position: absolute; inset: 0';
const SPOKEN = 'position: absolute; width: 1px; height: 1px; overflow: hidden';

/** A person can see each of these. */
const SEEN = [
  '<style>@keyframes in { 0%, 60% { opacity: 0 } }</style><p style="animation: in 0.5s">Saved</p>',
  '<style>.idle { pointer-events: none !important }</style><p class="idle" style="opacity: 0.5">Saved</p>',
  `<div style="position: relative"><p>Saved</p><div style="${VEIL}; background: #0008"></div><a style="${VEIL}"></a></div>`,
  '<div style="height: 40px; overflow: auto"><p style="margin-top: 900px">Saved</p></div>',
  '<div style="width: 90px; overflow: auto"><p style="margin-left: 900px; width: 90px">Saved</p></div>',
  '<p style="color: transparent; background: linear-gradient(red, blue) text">Saved</p>',
  `<button><svg width="9" height="9"></svg><span style="${SPOKEN}">Saved</span></button>`,
  '<p style="width: 20px; overflow: hidden; white-space: nowrap">Saved</p>',
  '<div><template shadowrootmode="open"><b><slot></slot></b></template>Saved</div>',
  '<p style="padding: 3000px 0 900px">Saved</p>',
  '<div inert><p>Saved</p></div>',
  '<svg height="30"><text y="20">Saved</text></svg>',
  '<p style="margin: 3000px 0">Saved</p><div style="position: fixed; bottom: 0; width: 100%; height: 90px; background: red"></div>',
];

const UNSEEN = [
  ['<p style="opacity: 0">Saved</p>', 'is transparent'],
  ['<div style="opacity: 0.2"><div style="filter: opacity(0.2)"><p>Saved</p></div></div>', 'is transparent'],
  ['<p style="color: transparent"><svg width="9" height="9"></svg>Saved</p>', 'has transparent text'],
  ['<p style="color: white">Saved</p>', 'has text in the colour of its background'],
  ['<p style="position: absolute; left: -9999px">Saved</p>', 'is off the page'],
  ['<p style="position: fixed; top: 100%">Saved</p>', 'is off the page'],
  ['<p style="text-indent: -9999px">Saved</p>', 'is off the page'],
  ['<div style="height: 0; overflow: hidden"><p>Saved</p></div>', 'is cut off'],
  ['<div style="height: 40px; overflow: hidden"><p style="margin-top: 90px">Saved</p></div>', 'is cut off'],
  ['<p style="clip-path: inset(50%)">Saved</p>', 'is cut off'],
  [`<p style="${SPOKEN}">Saved</p>`, 'is too small'],
  [`<p>Saved</p><div style="${VEIL}; background: white; pointer-events: none"></div>`, 'is covered by a <div>'],
  [`<p>Saved</p><style>body::after { content: ''; ${VEIL}; background: white }</style>`, 'is covered by a <body>'],
  ['<iframe title="F" src="/saved" style="opacity: 0"></iframe>', 'is in a frame that is transparent', '{ frame: F }'],
];

export const ODD = 'a\'b"c`d${e}*/\\f\u2028g';
const KEY = 'p&ss "w0rd"';
const yaml = (text) => JSON.stringify(text.replaceAll('${', () => '$${'));

/** A secret that each escape changes in its own way, and how programs write it. */
const SECRET = 'p&s/ "w0rd"\n<é>!';
const SPELLINGS = [
  SECRET,
  'p%26s%2F%20%22w0rd%22%0A%3C%C3%A9%3E!',
  'p&s/%20%22w0rd%22%0A%3C%C3%A9%3E!',
  'p%26s%2F+%22w0rd%22%0A%3C%C3%A9%3E%21',
  'p&s/ \\"w0rd\\"\\n<é>!',
  'p&s/ \\"w0rd\\"\n<é>!',
  'p&amp;s/ &quot;w0rd&quot;\n&lt;é&gt;!',
  'p&s/ "w0rd"\r\n<é>!',
  'p&s/ "w0rd" <é>!',
  'p&s/ "w0rd"↵<é>!',
  'cCZzLyAidzByZCIKPMOpPiE',
];
const EVERY_SIGN = `${String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 126 - index))} é\u00a0€😀w0rd`;
const LONG_SECRET = `tok3n-${'0123456789-'.repeat(12)}`;

/** Each run gets its own pages, since some count their requests. */
export function pages() {
  let [count, calls, visits] = [0, 0, 0];
  return {
    ...TASK_PAGES,
    '/form': FORM,
    '/pay': '<button>Pay</button><iframe title="Card" src="/card"></iframe>',
    '/card': `<div><template shadowrootmode="open"><button onclick="this.textContent='Paid'">Pay</button></template></div>`,
    '/done': '<h1>Thanks/ A&amp;B (1)</h1>',
    '/photo': '<input type="file" aria-label="Photo" hidden onchange="fetch(`/got?${this.files[0].name}`)">',
    '/long': `<p>Key ${LONG_SECRET}</p><p>Key</p>`,
    '/spelled': `<pre>${SPELLINGS.join('|').replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</pre>`,
    '/spelled.txt': (_, response) => response.end(SPELLINGS.join('|')),
    '/padded': (_, response) =>
      response.end(JSON.stringify({ key: `${'-'.repeat(90)}${KEY}${'-'.repeat(880)}${KEY}` })),
    '/api': (_, response) => response.end('{"items":[{"count":1,"more":true}]}'),
    '/count': (_, response) => response.end(JSON.stringify({ count: count++, list: [{ more: true }] })),
    '/flaky': (_, response) => response.writeHead(calls++ % 2 ? 200 : 500).end(),
    '/moved': (_, response) => response.writeHead(302, { location: '/form' }).end(),
    '/cut': (request) => request.socket.destroy(),
    '/silent': () => {},
    '/once': (_, response) => visits++ || response.writeHead(200, { 'cache-control': 'no-store' }).end('Once'),
    '/slow': (_, response) => setTimeout(() => response.writeHead(500).end(), 700),
    '/events': (_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
    '/late': LATE,
    '/spaces': '<p>\n  <b>3</b>\n  items left\n<script>1</script></p>',
    '/seen': SEEN.map((html, index) => html.replace('Saved', `Saved ${index}`)).join(''),
    ...Object.fromEntries(UNSEEN.map(([html], index) => [`/unseen/${index}`, html])),
    '/saved': '<p>Saved</p>',
  };
}

const urls = ({ requests }) => requests.map(({ url }) => url);
const posts = ({ requests }) => requests.filter(({ method }) => method === 'POST');
const OPEN = '{ goTo: /form, timeout: 15000 }';

const PASSING = [
  {
    name: 'every action and expectation',
    head: `name: ${JSON.stringify(`${ODD}\n`)}
tags: ['@one', '@two']
secrets: [KEY]
variables: { who: A&B (1), odd: ${yaml(ODD)}, unused: '\${env:NOT_SET_ANYWHERE}' }`,
    env: { KEY, EMPTY: '', WHO: 'A&B (1)' },
    files: {
      'mapping.yml': `version: 1\nviewport: { width: 700, height: 600 }\npages: { form: { path: /form, elements: { name: { locator: { label: Name } } } } }`,
      'parts/a.txt': 'beside',
      'parts/fill.yml': `version: 1\nvariables: { name: x }\nsteps: [{ fill: form.name, with: '\${name}' }, { upload: { label: Photo }, file: a.txt, optional: true }]`,
    },
    steps: [
      'goTo: form',
      '{ expectText: { css: output }, equals: 700 }',
      `{ include: parts/fill.yml, with: { name: '\${who}' } }`,
      '{ expectValue: { label: Name }, equals: A&B (1) }',
      `{ fill: { placeholder: Key }, with: '\${KEY}' }`,
      `{ fill: { testId: odd }, with: '\${odd}\${env:EMPTY}' }`,
      `{ expectValue: { testId: odd }, equals: ${yaml(ODD)} }`,
      '{ select: { role: combobox }, option: Large }',
      'check: { label: Gift }',
      'uncheck: { label: news, partial: true }',
      'expectChecked: { label: Gift }',
      '{ expectChecked: { label: News }, equals: false }',
      'doubleClick: { role: listitem, hasText: One, within: { role: list } }',
      '{ waitFor: { text: One }, state: hidden }',
      '{ expectCount: { role: listitem }, equals: 1 }',
      'hover: { text: Two, partial: true }',
      `{ expectText: { role: listitem }, contains: '!' }`,
      'expectVisible: { text: Note }',
      'expectHidden: { text: Never }',
      '{ press: End, on: form.name }',
      'press: Enter',
      '{ expectResponse: GET /done, status: 200 }',
      'expectUrl: /done?name=${who}&*',
      'expectUrl: ${url:my-web}/:page?name=${env:WHO}&*',
      'waitFor: { role: heading }',
      `{ expectText: { role: heading }, matches: '^Th.+/ \${who}$' }`,
      `{ expectText: { role: heading }, matches: '^\\w+/ \${env:WHO}$' }`,
      'reload',
      '{ expectResponse: /done, status: 200 }',
      'back',
      'expectUrl: form',
      'goTo: /done?who=${env:WHO}',
      `{ checkpoint: ${yaml(ODD)}, call: 'POST \${url:my-web}/api?who=\${env:WHO}', headers: { x-key: '\${KEY}' }, body: { odd: ['\${odd}', 1] } }`,
    ],
    leak: /w0rd/,
    check(result) {
      expect(urls(result)).toContain('/done?name=A%26B+%281%29&key=p%26ss+%22w0rd%22&size=l&gift=on&photo=a.txt');
      expect(urls(result)).toContain('/done?who=A%26B%20(1)');
      expect(posts(result)).toMatchObject([
        {
          url: '/api?who=A%26B%20(1)',
          headers: { 'x-key': KEY, cookie: 'who=me' },
          body: JSON.stringify({ odd: [ODD, 1] }),
        },
      ]);
    },
  },
  {
    name: 'dialogs and optional steps',
    steps: [
      OPEN,
      `{ click: { css: '#ask' }, dialog: accept }`,
      '{ click: { text: Never }, optional: true, timeout: 50 }',
      `click: { css: '[id=ask]' }`,
      `{ click: { css: '#ask' }, dialog: accept, optional: true }`,
      `{ click: { css: '#ask' }, dialog: dismiss }`,
      `{ expectText: { css: '#ask' }, equals: Asktruefalsetruefalse }`,
    ],
  },
  {
    name: 'frames and shadow DOM',
    env: { FRAME: 'Card' },
    steps: [
      'goTo: /pay',
      'click: { role: button, within: { frame: Card } }',
      `expectVisible: { text: Paid, within: { frame: '\${env:FRAME}' } }`,
    ],
  },
  {
    name: 'an optional action keeps the requests of the action before it',
    steps: [
      OPEN,
      'click: { role: button, name: Sync }',
      'expectHidden: { role: button, name: Sync }',
      '{ hover: { text: Two }, optional: true }',
      '{ expectResponse: /flaky, status: 500 }',
    ],
  },
  {
    name: 'a hidden file field is found by its role',
    files: { 'a.txt': 'x' },
    env: { FILE: 'a.txt' },
    steps: [
      'goTo: /photo',
      `{ upload: { role: button }, file: '\${env:FILE}' }`,
      '{ expectResponse: /got?a.txt, status: 404 }',
    ],
  },
  {
    name: 'a GET is repeated until it passes, and a POST has its headers and body',
    head: `variables: { who: 'a"&b' }`,
    steps: [
      `{ checkpoint: Posts, call: POST /api, headers: { x-who: '\${who}' }, body: { who: '\${who}', price: 1.50, none: null } }`,
      '{ checkpoint: Stays, call: /moved, status: 302 }',
      `{ checkpoint: Polls, call: '/count?who=\${who}', json: { count: 3, list: [{}] }, contains: more }`,
    ],
    check(result) {
      const body = '{"who":"a\\"&b","price":1.5,"none":null}';
      expect(posts(result)).toMatchObject([{ headers: { 'x-who': 'a"&b' }, body }]);
      expect(urls(result).at(-1)).toBe('/count?who=a%22%26b');
    },
  },
  {
    name: 'a command runs in its folder, and a value stays text',
    head: `variables: { odd: ${yaml(`${ODD.replace('\u2028', '')}"; exit 7; $(touch value) \`touch value\` *`)}, unused: '\${env:NOT_SET_ANYWHERE}' }`,
    files: { 'parts/a.txt': 'beside' },
    env: { WHO: 'A&B (1)', FOLDER: 'parts' },
    steps: [
      `{ checkpoint: "It's $(touch title)", run: 'printf "%s\\n" "[$odd]$WHO" >&2; cat a.txt; exit 3', cwd: parts, exitCode: 3, contains: "[\${odd}]\${env:WHO}\\nbeside" }`,
      `{ checkpoint: Reads, run: cat a.txt, cwd: '\${env:FOLDER}', contains: beside }`,
    ],
    check: ({ files }) => expect(files.filter((name) => /(title|value)$/.test(name))).toEqual([]),
  },
  {
    name: "a command inherits no test runner's variables, unless it needs them",
    env: { CI: '1', npm_package_name: 'shop', NO_COLOR: '1' },
    steps: [
      `{ checkpoint: A, run: 'echo "[$CI$npm_package_name$NO_COLOR]"', contains: '[]' }`,
      `{ checkpoint: B, run: 'echo "[$CI]"', contains: '[1]', needs: { env: [CI] } }`,
    ],
  },
  {
    name: 'a command may leave a process behind, and print in colour',
    steps: [
      `{ checkpoint: A, run: 'tail -f /dev/null &', needs: { programs: [sh, /bin/sh], env: [PATH] } }`,
      `{ checkpoint: B, run: 'printf "a\\033[31mb\\033[0m\\r\\nc"', contains: "ab\\nc" }`,
      `{ checkpoint: Long, run: 'echo first; seq 6000', contains: first }`,
      `{ checkpoint: Tab, run: 'printf "a\\tb"', contains: "a\\tb" }`,
      `{ checkpoint: Overwritten, run: 'printf "saving\\rdone  "', contains: saving }`,
    ],
  },
  {
    name: 'skipped commands',
    env: { EMPTY: '' },
    steps: [
      `{ checkpoint: A, run: 'false', needs: { programs: [sh, no-such-program] } }`,
      `{ checkpoint: B, run: 'false', needs: { env: [NOT_SET_ANYWHERE] } }`,
      `{ checkpoint: C, run: 'false', needs: { env: [EMPTY] } }`,
      `{ checkpoint: D, run: 'false', skip: Not yet. }`,
      `{ checkpoint: E, run: 'true' }`,
    ],
    skips: [
      'Checkpoint: A: no-such-program is not installed.',
      'Checkpoint: B: NOT_SET_ANYWHERE is not set.',
      'Checkpoint: C: EMPTY is not set.',
      'Checkpoint: D: Not yet.',
    ],
  },
  ...['call: /gone', `run: 'false'`].map((keys) => ({
    name: `only a skipped { ${keys} }`,
    steps: [`{ checkpoint: A, ${keys}, needs: { env: [NOT_SET_ANYWHERE] } }`],
    skips: ['Checkpoint: A: NOT_SET_ANYWHERE is not set.'],
    checksNothing: true,
  })),
];

const FAILING_IN_A_PAGE = [
  ['goTo: /silent', 'page.goto: Timeout 200ms'],
  ['{ click: { role: listitem }, timeout: 5000 }', 'strict mode violation'],
  ...['doubleClick', 'hover', 'check', 'uncheck', 'waitFor'].map((verb) => [
    `${verb}: { text: Never }`,
    'Timeout 200ms',
  ]),
  ['{ fill: { text: Never }, with: x }', 'Timeout 200ms'],
  ['{ press: Enter, on: { text: Never } }', 'Timeout 200ms'],
  ['press: NoSuchKey', 'Unknown key'],
  ['{ select: { role: combobox }, option: Huge }', 'Timeout 200ms'],
  ['{ upload: { label: Photo }, file: none.txt }', 'There is no file'],
  ['{ waitFor: { text: Note }, state: hidden }', 'Timeout 200ms'],
  ['expectVisible: { text: Never }', 'toBeVisible'],
  ['expectHidden: { text: Note }', 'toHaveCount'],
  ['{ expectText: { role: button, name: Sen }, contains: S }', '200ms'],
  ['{ expectText: { text: Send }, equals: Sen }', 'toHaveText'],
  ['{ expectText: { text: Send }, contains: x }', 'toContainText'],
  ['{ expectText: { text: Send }, matches: "${dot}" }', 'does not match'],
  ['{ expectText: { text: Send }, matches: "${env:DOT}" }', 'does not match'],
  ['{ expectText: { text: Send }, contains: "${env:EMPTY}" }', 'is empty, so the check could not fail'],
  ['{ expectValue: { label: Name }, equals: x }', 'toHaveValue'],
  ['expectChecked: { label: Gift }', 'toBeChecked'],
  ['{ expectChecked: { label: News }, equals: false }', 'toBeChecked'],
  ['{ expectCount: { role: listitem }, equals: 1 }', 'toHaveCount'],
  ['expectUrl: /form/x', 'toHaveURL'],
  ['expectUrl: /for', 'toHaveURL'],
  ['expectUrl: /${env:STAR}', 'toHaveURL'],
  ['{ expectResponse: /form, status: 404, timeout: 5000 }', 'Received: 200'],
  ['{ expectResponse: POST /form, status: 200 }', 'The last action led to no such request.'],
].map(([step, fails]) => ({
  name: step,
  head: 'timeout: 200\nvariables: { dot: . }',
  env: { DOT: '.', STAR: '*', EMPTY: '' },
  steps: [OPEN, step],
  fails,
}));

const FAILING_AFTER_OTHER_STEPS = [
  { name: 'reload', steps: ['goTo: /once', '{ reload: null, timeout: 200 }'], fails: 'page.reload: Timeout 200ms' },
  { name: 'back', steps: ['goTo: /once', OPEN, '{ back: null, timeout: 200 }'], fails: 'page.goBack: Timeout 200ms' },
  {
    name: 'an optional action fails on an element that shows',
    steps: [OPEN, '{ check: { text: Note }, optional: true }'],
    fails: 'Not a checkbox',
  },
  {
    name: 'a dialog without an answer is dismissed',
    steps: [OPEN, 'click: { text: Ask }', `{ expectText: { css: '#ask' }, equals: Asktrue, timeout: 200 }`],
    fails: 'toHaveText',
  },
];

const VISIBILITY = [
  {
    name: 'what a person can see, if need be after scrolling or a fade',
    steps: [
      'goTo: /seen',
      ...SEEN.map(
        (html, index) =>
          `expectVisible: { ${html.startsWith('<button') ? 'role: button, name' : 'text'}: Saved ${index} }`,
      ),
    ],
  },
  ...UNSEEN.map(([html, reason, within], index) => ({
    name: `a person cannot see ${html}`,
    steps: [
      `goTo: /unseen/${index}`,
      `waitFor: { text: Saved${within ? `, within: ${within}` : ''} }`,
      `{ expectVisible: { text: Saved${within ? `, within: ${within}` : ''} }, timeout: 300 }`,
    ],
    fails: `: it ${reason}`,
  })),
  {
    name: 'a pattern sees white space as "equals" does, unless it spells it out',
    steps: [
      'goTo: /spaces',
      '{ expectText: { css: p }, equals: 3 items left }',
      '{ expectText: { css: p }, matches: ^3 items left$ }',
      `{ expectText: { css: p }, matches: '3\\n  items' }`,
    ],
  },
  {
    name: 'a line break does not hide a word from a negative pattern',
    steps: ['goTo: /spaces', `{ expectText: { css: p }, matches: '^(?!.*left)', timeout: 300 }`],
    fails: 'Received string:  "3 items left"',
  },
];

const ABSENCE = [
  ['Requests', 'expectHidden: { text: Failed }', 'has appeared'],
  ['Requests', '{ expectCount: { role: paragraph }, equals: 0 }', 'has appeared'],
  ['Toast', 'expectHidden: { text: Failed }', 'has appeared'],
  ['Timer', 'expectHidden: { text: Failed }', 'Failed'],
  ['Long timer', 'expectHidden: { text: Failed }', 'Failed', 'quiet: 1200'],
  ['Timer', `{ expectText: { role: heading }, matches: '^(?!.*Failed)', timeout: 300 }`, 'does not match'],
  ['Timer', `{ expectValue: { label: Note }, equals: '', timeout: 300 }`, 'toHaveValue'],
  ['Stuck', '{ expectHidden: { text: Failed }, timeout: 300, quiet: 0 }', 'POST /silent got no answer within 300 ms'],
  ['Poll', '{ expectHidden: { text: Failed }, timeout: 300 }'],
  ['Stream', '{ expectHidden: { text: Busy }, timeout: 600000 }'],
].map(([button, step, fails, head]) => ({
  name: `after ${button}: ${step}`,
  head,
  steps: ['goTo: /late', `click: { text: ${button} }`, step],
  fails,
}));

const STRICT_COMMANDS = {
  name: 'a pipe may be closed early, and a failure may be provided for',
  steps: [
    ['yes | head -1 && echo on', 'y\non'],
    ['a=$(yes | head -1); echo "$a$a"', 'yy'],
    [`(trap '' PIPE; seq 200000) | head -n 1`, '1'],
    ['seq 999999 | grep -q 5 && echo found', 'found'],
    ['seq 2 | while read n; do head -1 a.txt; done', 'a\na'],
    ['false | wc -l || true; echo on', 'on'],
    ['false && exit 1; if false && true; then exit 1; fi; false && true || echo else', 'else'],
  ].map(([run, contains]) => `{ checkpoint: A, run: ${JSON.stringify(run)}, contains: ${JSON.stringify(contains)} }`),
  files: { 'a.txt': 'a\nb\n' },
};

const FAILING_RESPONSES = [
  {
    name: "an app's own retry does not hide a failed response",
    steps: [OPEN, 'click: { text: Sync }', 'expectHidden: { text: Sync }', '{ expectResponse: /flaky, status: 200 }'],
    fails: 'Received: 500',
  },
  {
    name: 'a request of an earlier action does not count',
    steps: [
      OPEN,
      '{ expectResponse: /form, status: 200 }',
      'hover: { text: Note }',
      '{ expectResponse: /form, status: 200, timeout: 100 }',
    ],
    fails: 'The last action led to no such request.',
  },
  {
    name: 'a request gets no answer',
    steps: [
      OPEN,
      'click: { text: Break }',
      '{ expectResponse: /api, status: 200 }',
      '{ expectResponse: /silent, status: 200, timeout: 100 }',
    ],
    fails: 'The request got no answer within 100 ms.',
  },
  {
    name: 'a request fails',
    steps: [OPEN, 'click: { text: Break }', '{ expectResponse: /cut, status: 200 }'],
    fails: 'The request failed: net::ERR_',
  },
];

const FAILING_CHECKPOINTS = [
  ['run: echo oh no; exit 1', 'The command exited with code 1, where 0 was expected.\n  | oh no'],
  ['run: "true", exitCode: 4', 'exited with code 0, where 4 was expected'],
  ['run: "(exit 5)\\necho done"', 'exited with code 5, where 0 was expected'],
  ['run: ./no-such-export.sh | sort', 'exited with code 127, where 0 was expected'],
  ['run: (exit 5); echo done', 'exited with code 5,'],
  ['run: (exit 5) | head -1 && echo done', 'A command in a pipe exited with code 5.'],
  ['run: test "$( (exit 5) | wc -l)" -eq 0', 'A command in a pipe exited with code 5.'],
  [`run: 'f() { false | cat; }; f; true'`, 'A command in a pipe exited with code 1.'],
  ['run: true | cat || true; false | cat', 'A command in a pipe exited with code 1.'],
  ['run: false && true; echo done', 'A command before "&&" exited with code 1.'],
  ['run: if seq 999999 | grep -q 5; then exit 7; fi', 'exited with code 7,'],
  ['run: "true", contains: "${env:EMPTY}"', 'is empty, so the check could not fail'],
  ['run: kill $$', 'exited with code 143, where 0'],
  ['run: seq 30; false', 'expected.\n  | 11\n'],
  ['run: echo a, contains: b', 'did not print "b"'],
  ['run: tail -f /dev/null, timeout: 100', 'did not end within 100 ms'],
  ['run: "true", cwd: /no/such/folder', 'There is no folder /no/such/folder.'],
  ['call: POST /gone', 'has the status 404, where 200 to 299 was expected'],
  ['call: POST /moved', 'has the status 302'],
  ['call: POST /api, status: 201', 'has the status 200, where 201 was expected'],
  ['call: POST /api, contains: b', 'does not contain "b"'],
  ['call: /api, contains: b, timeout: 1000', 'does not contain "b"'],
  ['call: POST /done, json: {}', 'is not JSON'],
  ['call: POST /api, json: { items: [{ count: 2 }] }', 'has 1 at .items[0].count, where 2 was expected'],
  ['call: POST /api, json: { items: [{ count: {} }] }', 'has 1 at .items[0].count, where {} was expected'],
  ['call: POST /api, json: { items: [] }', 'has a list of 1 at .items'],
].map(([keys, fails]) => ({
  name: keys,
  env: { EMPTY: '' },
  steps: [`{ checkpoint: A, ${keys} }`],
  fails,
  check: (result) => expect(posts(result)).toHaveLength(keys.includes('POST') ? 1 : 0),
}));

const MISSING_VARIABLES = [
  ['{ checkpoint: A, run: echo "$NOT_SET_ANYWHERE" }', 'NOT_SET_ANYWHERE', 'secrets: [NOT_SET_ANYWHERE]'],
  ['{ checkpoint: A, run: echo "$EMPTY" }', 'EMPTY', 'secrets: [EMPTY]'],
  [`{ checkpoint: A, run: 'true', contains: '\${url:no-web}' }`, 'NO_WEB_URL'],
  ['goTo: /${env:NOT_SET_ANYWHERE}', 'NOT_SET_ANYWHERE'],
].map(([step, missing, head]) => ({
  name: `${step} lacks a variable`,
  head,
  env: { EMPTY: '' },
  steps: [step],
  missing,
}));

const masks = (spellings) => spellings.map(() => '***').join('|');

/** A row whose command prints these spellings of a secret, and fails. */
const printing = (name, secret, spellings) => ({
  name,
  env: { KEY: secret },
  files: { 'spelled.txt': `<${spellings.join('|')}>` },
  steps: ['{ checkpoint: A, run: cat spelled.txt; false }'],
  fails: `\n  | <${masks(spellings)}>`,
});

const SECRETS = [
  printing('a command prints a secret in every spelling', SECRET, SPELLINGS),
  printing('a command prints every sign in every spelling', EVERY_SIGN, spellingsOf(EVERY_SIGN)),
  printing('a command prints a secret in other letter cases', 'Éa-w0rd-Zürich', [
    'ÉA-W0RD-ZÜRICH',
    'éa-w0rd-zürich',
    'Éa-W0rD-zürIch',
    '%C3%89A-W0RD-Z%C3%9CRICH',
  ]),
  printing('a command prints pieces of a secret', 'abc-w0rd-defghijk', ['abc-w0rd', 'W0RD-DEFG', 'defghijk']),
  {
    name: 'a secret in Basic authentication is hidden, and the word "password" is not',
    env: { KEY: 'w0rd-password' },
    files: { 'a.txt': `${btoa('user:w0rd-password!')} Password: not-the-password` },
    steps: ['{ checkpoint: A, run: cat a.txt; false }'],
    fails: '| dXNlcjp***IQ== Password: not-the-password',
  },
  printing('a secret has carriage returns', 'w0rd\r\ntwo', ['w0rd\r\ntwo', 'w0rd%0D%0Atwo', 'w0rd\\r\\ntwo']),
  printing('a secret has a tab', 'w0rd\tw0rd \nw0rd', ['w0rd\tw0rd \nw0rd']),
  printing('a secret looks like a pattern', 'w0rd.*', ['w0rd.*', 'dzByZC4q']),
  {
    name: 'a secret is longer than the lines that are shown',
    env: { KEY: 'w0rd\n'.repeat(30).trim() },
    steps: [`{ checkpoint: A, run: 'echo "key $KEY"', contains: none }`],
    fails: 'The command did not print "none".\n  | key ***',
  },
  {
    name: 'a command cuts a secret short',
    steps: [`{ checkpoint: A, run: 'printf "%.10s… and …" "$KEY"; false' }`],
    fails: '\n  | ***… and …',
  },
  {
    name: 'an answer has a secret in every spelling',
    env: { KEY: SECRET },
    steps: ['{ checkpoint: A, call: POST /spelled.txt, status: 201 }'],
    fails: `:\n${masks(SPELLINGS)}`,
  },
  {
    name: 'an answer has secrets where its text is cut',
    steps: ['{ checkpoint: A, call: POST /padded, json: { key: x } }'],
    fails: '-***-',
  },
  {
    name: 'a page shows a secret in several spellings',
    env: { KEY: SECRET },
    steps: ['goTo: /spelled', `{ expectText: { css: pre }, equals: none, timeout: 100 }`],
    fails: '***|***|***|***',
  },
  {
    name: 'an error cuts a secret short',
    env: { KEY: LONG_SECRET },
    steps: ['goTo: /long', 'expectVisible: { role: paragraph }'],
    fails: '<p>Key ***…</p>',
    leak: /tok3n/,
  },
  {
    name: 'a typed secret reaches the app and its URL',
    steps: [
      OPEN,
      `{ fill: { placeholder: Key }, with: '\${KEY}' }`,
      'press: Enter',
      'waitFor: { role: heading }',
      `{ expectUrl: '\${url:my-web}/don', timeout: 100 }`,
    ],
    fails: '/done?name=&key=***',
    check: (result) => expect(urls(result).join()).toContain('key=p%26ss+%22w0rd%22'),
  },
  {
    name: 'a typed secret is still in its field when an action fails',
    steps: [OPEN, `{ fill: { placeholder: Key }, with: '\${KEY}' }`, '{ click: { text: Never }, timeout: 100 }'],
    fails: 'Timeout 100ms',
    leavesPageOutline: true,
  },
].map((row) => ({ head: 'secrets: [KEY]', env: { KEY }, leak: /w0rd|p&s|dzByZC/, ...row }));

export const FLOW_TABLE = [
  ...PASSING,
  ...FAILING_IN_A_PAGE,
  ...FAILING_AFTER_OTHER_STEPS,
  ...VISIBILITY,
  ...ABSENCE,
  STRICT_COMMANDS,
  ...FAILING_RESPONSES,
  ...FAILING_CHECKPOINTS,
  ...MISSING_VARIABLES,
  ...SECRETS,
  ...TASK_ROWS,
];
