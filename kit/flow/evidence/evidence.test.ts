import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { afterEach, expect, test, vi } from 'vitest';
import { contextOptionsOf } from '../flow-browser.ts';
import { loadFlow } from '../format/load-flow.ts';
import { folder, sharedFlowBrowser, site } from '../testing/site.ts';
import { Evidence } from './evidence.ts';

const flowBrowser = sharedFlowBrowser();
afterEach(() => vi.unstubAllEnvs());

const straight = (step, perform) => perform(step);

/** Each of `rounds` is the steps of a flow. */
async function verify(pages, rounds, options = {}) {
  const { video = false, head = '', out = folder(), found = {}, wrapperFor = () => straight, beforeWrite } = options;
  const app = await site(pages);
  const evidence = new Evidence(out.dir, { video });
  let lastResult = {};
  for (const steps of [rounds].flat()) {
    const flow = loadFlow(folder({ 'a.yml': `version: 1\nname: Shop\n${head}\nsteps:${steps}` }).path('a.yml'));
    lastResult = await flowBrowser.withExecutor(app, contextOptionsOf(flow), (executor) =>
      evidence.record(executor, flow, wrapperFor(executor)),
    );
  }
  beforeWrite?.();
  const result = { ...lastResult, corrections: [], diff: '', notes: [], ...found };
  const sentences = await evidence.write(result);
  return { ...out, result, sentences, files: readdirSync(out.dir).filter((name) => !name.startsWith('.')) };
}

function probe(file) {
  const args = ['-v', 'error', '-show_streams', '-show_format', '-of', 'json', file];
  const { streams, format } = JSON.parse(execFileSync('ffprobe', args));
  return { ...streams[0], seconds: Number(format.duration) };
}

/** Each frame as its strongest colour: `r`, `g` or `b`. */
function coloursOf(file) {
  const args = ['-v', 'error', '-i', file, '-vf', 'scale=2:2', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'];
  const bytes = execFileSync('ffmpeg', args);
  return Array.from({ length: bytes.length / 12 }, (_, frame) => {
    const pixel = [...bytes.subarray(frame * 12, frame * 12 + 3)];
    return Math.max(...pixel) - Math.min(...pixel) < 100 ? '-' : 'rgb'[pixel.indexOf(Math.max(...pixel))];
  }).join('');
}

const isRed = (r, g, b) => r > 180 && g < 90 && b < 90;
const isGreen = (r, g, b) => r < 90 && g > 180 && b < 90;

function countPixels(rgb, fits) {
  let count = 0;
  for (let at = 0; at < rgb.length; at += 3) if (fits(rgb[at], rgb[at + 1], rgb[at + 2])) count++;
  return count;
}

const PAGES = { '/': '<h1>Shop</h1>' };
const VISIT = '\n  - goTo: /\n  - expectVisible: { text: Shop }';

test('a screenshot shows the tab that its step ends in', async () => {
  const { path } = await verify(
    {
      '/': '<body style="background: red"><a href="/b" target="_blank">Open</a>',
      '/b': '<body style="background: blue"><h1>B</h1>',
    },
    ' [goTo: /, click: { text: Open }, switchTab: new, expectVisible: { text: B }, closeTab]',
    { video: true },
  );

  expect(['01', '04', '05'].map((step) => coloursOf(path(`step-${step}.jpg`)))).toEqual(['r', 'b', 'r']);
}, 30_000);

test('a flow that passes gets a report, screenshots, and a video that holds each step', async () => {
  // The page is green only in the middle of a step, where no screenshot sees it.
  const flash = `document.body.animate({ background: ['#0f0', '#0c0'] }, 700).finished.then(() => {})`;
  const wrapperFor =
    ({ browser }) =>
    async (step, perform) => {
      if (step.verb === 'click') await browser.page.evaluate(flash);
      return perform(step);
    };
  const { read, path, files, sentences } = await verify(
    {
      '/': `<body style="background: red"><img src="/gone.png"><script>console.error('Low on stock')</script>
        <button onclick="document.body.style.background = 'blue'">Buy</button>`,
    },
    '\n  - goTo: /\n  - click: { role: button }\n  - expectVisible: { text: Buy }',
    { video: true, wrapperFor },
  );

  expect(sentences).toEqual([expect.stringMatching(/^The report is in .*report\.md\.$/)]);
  expect(files.join(' ')).toBe('report.md step-01.jpg step-02.jpg step-03.jpg thumbnail.jpg video.gif video.mp4');
  const report = read('report.md');
  expect(report).toMatch(/^# PASS: Shop\n/);
  expect(report).toMatch(/## Failed requests\n\n```text\nGET \S+gone.png answered 404\n/);
  expect(report).toContain('## Console errors\n\n```text\nLow on stock\n');
  expect(report).toMatch(/\| 2 \| Click button \| passed \| \d+ ms \|/);
  expect([...report.matchAll(/\]\((.+?)\)/g)].map(([, link]) => link).sort()).toEqual(files.slice(1));
  expect([1, 2, 3].map((step) => coloursOf(path(`step-0${step}.jpg`)))).toEqual(['r', 'b', 'b']);
  expect(probe(path('video.mp4'))).toMatchObject({ width: 1280, height: 720, pix_fmt: 'yuv420p' });
  expect(coloursOf(path('video.mp4'))).toMatch(/^-*r{10,}g+r*b{20,}$/);
  expect(probe(path('video.gif'))).toMatchObject({ codec_name: 'gif', width: 800 });
  expect(probe(path('video.gif')).seconds).toBeGreaterThanOrEqual(3);
  expect(coloursOf(path('video.gif'))).toMatch(/^-*r+g*r*b+$/);
  expect(probe(path('thumbnail.jpg'))).toMatchObject({ width: 480, height: 270 });
  expect(coloursOf(path('thumbnail.jpg'))).toBe('b');
});

test('a failure, corrections and notes are reported, and stay text', async () => {
  const place = { file: 'a.yml', line: 4, column: 3 };
  const { read, files } = await verify(
    { '/': '<h1>```\n@team</h1>' },
    `
  - goTo: /
  - { checkpoint: Mail, run: mail, skip: "No <b>server</b> | @ann" }
  - { expectText: { role: heading }, equals: x, timeout: 300 }
  - reload`,
    {
      found: {
        corrections: [
          { id: 'a1', kind: 'repair', place, summary: '![x](http://x.test) #12', isApplied: true },
          { id: 'b2', kind: 'enrich', place, summary: 'Expect a title', isApplied: false },
        ],
        diff: '-old\n+new\n',
        notes: ['# Two were close.'],
      },
    },
  );

  const report = read('report.md');
  expect(report).toMatch(/^# FAIL: Shop\n/);
  expect(report).toMatch(/## Failure\n\nStep 3\. .*\n\n````text\n.*\+ ```\n\+ @team\n.*\n````\n/s);
  expect(report).toContain('| Mail | skipped | No \\<b\\>server\\</b\\> \\| @\u2060ann |');
  expect(report).toContain(
    '| a1 | repair | a.yml:4 | \\!\\[x\\](http\\://x.test) \\#\u206012 |\n\n```diff\n-old\n+new\n```\n\n## Proposed assertions',
  );
  expect(report).toContain('| b2 | enrich | a.yml:4 | Expect a title |');
  expect(report).toContain('- \\# Two were close.');
  expect(report).toContain('| 4 | Reload | not run |  |');
  expect(files).toEqual(['report.md', 'step-01.jpg', 'step-03.jpg']);
});

test('no picture or file shows a secret', async () => {
  vi.stubEnv('TOKEN', 'MMM "WWW" (9)');
  const secret = 'MMM &quot;WWW&quot; (9)';
  // All that shows the secret is red, so no red may be left.
  const style = '<style>* { font: bold 28px sans-serif } .s, ::placeholder { color: red }</style>';
  const { path, files, result } = await verify(
    {
      '/': `${style}<b style="color: lime">Shop</b>
        <div class="s">Key: ${secret}</div>
        <div class="s">MMM <i>"WWW"</i>\n(9)</div>
        <div class="s">${secret} <i>${secret}</i></div>
        <div class="s">/?key=${encodeURIComponent(process.env.TOKEN)}</div>
        <input class="s" value="${secret}"><input placeholder="${secret}"><select class="s"><option value="1">${secret}</select>
        <div><template shadowrootmode="open"><span style="color: red">${secret}</span></template></div>
        <iframe src="/frame"></iframe><iframe src="/frame" loading="lazy" hidden></iframe>
        <button onclick="document.querySelector('dialog').showModal()">Show</button><dialog class="s">${secret}</dialog>`,
      '/frame': `${style}<p class="s">${secret}`,
    },
    '\n  - goTo: /\n  - click: { role: button }\n  - { expectText: { role: dialog }, equals: x, timeout: 300 }',
    { video: true, head: 'secrets: [TOKEN]' },
  );

  expect(result.verdict).toBe('FAIL');
  for (const name of ['step-01.jpg', 'step-02.jpg', 'step-03.jpg']) {
    const pixels = await sharp(path(name)).raw().toBuffer();
    expect(countPixels(pixels, isRed), name).toBe(0);
    expect(countPixels(pixels, isGreen), name).toBeGreaterThan(0);
  }
  const args = ['-v', 'error', '-i', path('video.mp4'), '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'];
  expect(countPixels(execFileSync('ffmpeg', args, { maxBuffer: 2e8 }), isRed)).toBe(0);
  expect(files.filter((name) => readFileSync(path(name)).includes('WWW" (9)'))).toEqual([]);
});

test('a screenshot that hangs neither holds the flow up nor changes its verdict', async () => {
  const times = [];
  const wrapperFor = () => async (step, perform) => {
    const begin = performance.now();
    return perform(step).finally(() => times.push(performance.now() - begin));
  };
  // A screenshot waits for fonts. The message is gone before it gives up.
  const { result, sentences, files } = await verify(
    {
      '/': `<p hidden>Saved</p><button onclick="
        const font = new FontFace('Slow', 'url(/font)'); document.fonts.add(font); font.load();
        const message = document.querySelector('p'); message.hidden = false; setTimeout(() => message.remove(), 3500)
      ">Save</button>`,
      '/font': () => {},
    },
    '\n  - goTo: /\n  - click: { role: button }\n  - expectVisible: { text: Saved }',
    { wrapperFor },
  );

  expect(result.verdict).toBe('PASS');
  expect(result.steps[1].milliseconds - times[1]).toBeLessThan(500);
  expect(sentences[0]).toBe('No screenshot could be taken of steps 2, 3.');
  expect(files).toEqual(['report.md', 'step-01.jpg']);
});

test.each([
  ['missing', {}, 'There is no video, since ffmpeg is not on the PATH.'],
  ['failing', { ffmpeg: '#!/bin/sh\necho No encoder >&2; exit 1' }, 'ffmpeg failed to make video.mp4 (No encoder).'],
])('with ffmpeg %s, a note says so and the rest is written', async (_, programs, note) => {
  const bin = folder(programs);
  for (const name of Object.keys(programs)) chmodSync(bin.path(name), 0o755);
  const beforeWrite = () => vi.stubEnv('PATH', bin.dir);
  const { read, files, sentences } = await verify(PAGES, VISIT, { video: true, beforeWrite });

  expect(sentences[0]).toBe(note);
  expect(read('report.md')).toContain(`- ${note}`);
  expect(files).toEqual(['report.md', 'step-01.jpg', 'step-02.jpg']);
});

const COMMANDS = '\n  - { checkpoint: First, run: echo one }\n  - { checkpoint: Second, run: echo two; exit 3 }';

test('commands give one asciicast, unless video is off', async () => {
  const { read, files } = await verify({}, COMMANDS, { video: true });

  expect(files).toEqual(['report.md', 'terminal.cast']);
  const [header, ...events] = read('terminal.cast').trimEnd().split('\n').map(JSON.parse);
  expect(header).toMatchObject({ version: 2, width: 100, height: 24, title: 'Shop' });
  const times = events.map(([seconds]) => seconds);
  expect(times).toEqual([...times].sort((a, b) => a - b));
  const output = events.map(([, kind, text]) => (kind === 'o' ? text : '')).join('');
  expect(output).toMatch(/First.*one.*\[passed\].*Second.*two.*\[failed\]/s);
  expect((await verify({}, COMMANDS)).files).toEqual(['report.md']);
});

test('a later round or run replaces the files of an earlier one, and no others', async () => {
  const out = folder({ 'report.md': 'mine', 'step-09.jpg': 'mine' });
  const first = await verify(PAGES, [`${VISIT}\n  - reload`, VISIT], { out });
  expect(first.files).toEqual(['report.2.md', 'report.md', 'step-01.jpg', 'step-02.jpg', 'step-09.jpg']);

  out.write('step-02.jpg', 'mine now');
  const second = await verify({}, '\n  - { checkpoint: Later, run: mail, skip: Not today }', { out });
  expect(second.files).toEqual(['report.2.md', 'report.md', 'step-02.jpg', 'step-09.jpg']);
  expect(out.read('report.2.md')).toMatch(/^# PARTIAL/);
  expect(out.read('report.md')).toBe('mine');
});

test('a folder that cannot be written is told, not thrown', async () => {
  const evidence = new Evidence(folder({ taken: '' }).path('taken/a'), { video: false });
  expect(await evidence.write({})).toEqual([expect.stringMatching(/^The report could not be written .*ENOTDIR/)]);
});
