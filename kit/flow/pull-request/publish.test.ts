import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { Evidence } from '../evidence/evidence.ts';
import { folder } from '../testing/site.ts';
import { publish } from './publish.ts';
import { MARKER } from './pull-request.ts';

const GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
const PULL = 'https://github.test/acme/shop/pull/7';
afterEach(() => vi.unstubAllEnvs());

/** A repository with one changed flow. The PATH has only git and the stand-in, so the real gh is out of reach. */
function project(state = {}) {
  const bin = folder({
    gh: `#!${process.execPath}\nimport(${JSON.stringify(new URL('testing/gh.mjs', import.meta.url))});`,
    state: JSON.stringify({ pull: 'OPEN', comments: [], releases: [], ...state }),
    config: '[user]\nname = Ann\nemail = ann@example.test',
  });
  chmodSync(bin.path('gh'), 0o755);
  symlinkSync(GIT, bin.path('git'));
  vi.stubEnv('PATH', bin.dir);
  vi.stubEnv('STAND_IN_STATE', bin.path('state'));
  vi.stubEnv('GIT_CONFIG_GLOBAL', bin.path('config'));
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');

  const repo = folder({ 'a.yml': 'old', 'same.yml': 'same', 'other.txt': 'old', '.gitignore': 'ignored/' });
  const git = (...args) => execFileSync(GIT, args, { cwd: repo.dir, encoding: 'utf8' }).trimEnd();
  git('init', '-q', '-b', 'work');
  git('add', '.');
  git('commit', '-qm', 'Start');
  repo.write('a.yml', 'new');
  const run = (flows = [verified()], names = ['a.yml']) => publish(flows, names.map(repo.path), repo.dir);
  return { ...repo, bin, git, run, github: () => JSON.parse(bin.read('state')) };
}

function verified({ name = 'Shop', film = 'film', ...found } = {}) {
  const out = folder({ 'my #1/video.gif': film, 'my #1/step-01.jpg': 'first', 'my #1/step-02.jpg': 'last' });
  const evidence = new Evidence(out.path('my #1'), { video: true });
  evidence.media = { gif: 'video.gif', screenshots: new Map(['step-01.jpg', 'step-02.jpg'].entries()) };
  evidence.locationNote = 'The report is in a private place.';
  const steps = ['Go to /', 'Reload'].map((title) => ({ step: { title }, status: 'passed', milliseconds: 5 }));
  const lists = { failedRequests: [], consoleErrors: [], corrections: [], notes: [evidence.locationNote] };
  return { evidence, result: { flow: { name, file: 'a.yml' }, verdict: 'PASS', steps, diff: '', ...lists, ...found } };
}

test('it commits exactly the given files that changed or are new', async () => {
  const { write, git, run } = project({ pull: null });
  for (const name of ['other.txt', 'new/[b].yml', 'new/b.yml', 'ignored/c.yml', 'staged.txt']) write(name, 'staged');
  git('add', 'other.txt', 'staged.txt');
  write('other.txt', 'not staged');
  const names = ['a.yml', 'same.yml', 'new/[b].yml', 'ignored/c.yml', 'absent.yml'];

  expect(await run(undefined, names)).toEqual([
    'ignored/c.yml is ignored by git, and was not committed.',
    `Committed a.yml, new/[b].yml to work as ${git('rev-parse', '--short', 'HEAD')}. It is not pushed.`,
    'No comment was posted: gh said "no pull requests found for branch "work"".',
  ]);
  expect(git('show', '--name-only', '--format=%s')).toBe('Save verified flows\n\na.yml\nnew/[b].yml');
  expect(git('status', '--porcelain')).toBe('MM other.txt\nA  staged.txt\n?? new/b.yml');
  expect(git('show', ':other.txt')).toBe('staged');
  expect(await run([], ['a.yml'])).toEqual(['There was no change to commit.']);
  expect(await run([], [])).toEqual(['Nothing was committed, since no flow passed.']);
});

test('a file outside the repository is left out, and nothing else takes its place', async () => {
  const { dir, git } = project();
  const sentences = await publish([], [folder({ 'far.yml': '' }).path('far.yml')], dir);

  expect(sentences[0]).toMatch(/far\.yml is outside the repository/);
  expect(git('status', '--porcelain')).toBe(' M a.yml');
});

test('a commit that a hook refuses leaves the index as it was, and the comment is posted', async () => {
  const { write, path, git, run } = project();
  write('.git/hooks/pre-commit', '#!/bin/sh\necho Not today >&2; exit 1');
  chmodSync(path('.git/hooks/pre-commit'), 0o755);
  write('b.yml', 'new');
  const sentences = await run(undefined, ['a.yml', 'b.yml']);

  expect(sentences[0]).toBe('Nothing was committed: git said "Not today".');
  expect(sentences.at(-1)).toBe(`Posted a comment on ${PULL}.`);
  expect(git('status', '--porcelain')).toBe(' M a.yml\n?? b.yml');
});

test('it posts one comment with one draft release, and later updates both', async () => {
  const others = [
    { author: 'me', body: `> ${MARKER}\nA quote` },
    ...Array.from({ length: 150 }, () => ({ author: 'bob', body: 'Nice' })),
    { author: 'bob', body: `${MARKER}\nBob's own run` },
  ];
  const { run, github } = project({ comments: others });

  expect((await run()).at(-1)).toBe(`Posted a comment on ${PULL}.`);
  const again = [verified({ film: 'second' }), verified({ name: 'Ask @ann', verdict: 'FAIL', film: 'twin' })];
  expect((await run(again)).at(-1)).toBe(`Updated the comment on ${PULL}.`);

  const { comments, releases } = github();
  expect(comments.slice(0, -1)).toEqual(others);
  expect(releases).toMatchObject([{ tag: 'soundstage-pr-7', isDraft: true }]);
  const { body } = comments.at(-1);
  expect(body).toContain('## FAIL: 1 of 2 flows passed');
  expect(body).toContain('### FAIL: Ask @\u2060ann');
  expect(body).not.toContain('private place');
  const linked = [...body.matchAll(/\]\((.+?)\)/g)].map(([, link]) =>
    releases[0].assets.find(({ url }) => url === link),
  );
  expect(linked.map(({ content }) => content)).toEqual(['twin', 'last', 'second', 'last']);
});

test('the comment stays within the size limit, and keeps each verdict', async () => {
  const { run, github } = project();
  const consoleErrors = Array.from({ length: 50 }, () => '語'.repeat(500));
  const flows = Array.from({ length: 30 }, (_, index) => verified({ name: `Flow ${index}`, consoleErrors }));
  await run([...flows, verified({ name: 'Broken', verdict: 'FAIL', diff: `+${'x'.repeat(40_000)}` })]);

  const [{ body }] = github().comments;
  expect(Buffer.byteLength(body)).toBeLessThanOrEqual(65_536);
  expect(body).toContain('x'.repeat(40_000));
  expect(body.match(/^### PASS/gm)).toHaveLength(30);
  expect(body).toContain('The rest did not fit here.');
});

test.each([
  [{ failing: 'release view' }, 'gh said "HTTP 502: Bad Gateway"'],
  [{ failing: 'release create' }, 'gh said "HTTP 502: Bad Gateway"'],
  [{ releases: [{ tag: 'soundstage-pr-7', isDraft: false, assets: [] }] }, 'the release soundstage-pr-7 is published'],
])('with %j the comment comes without media', async (state, cause) => {
  const { run, github } = project(state);

  expect((await run())[1]).toContain(`The media were not uploaded: ${cause}`);
  expect(github().releases).toEqual(state.releases ?? []);
  expect(github().comments[0].body).not.toContain('](');
});

test.each([
  [{ isSignedOut: true }, 'gh auth login'],
  [{ pull: 'MERGED' }, `the pull request ${PULL} is merged`],
  [{ failing: 'api' }, 'HTTP 502'],
])('with %j it commits, and says why there is no comment', async (state, cause) => {
  const { run, github } = project(state);
  const sentences = await run();

  expect(sentences[0]).toMatch(/^Committed a.yml/);
  expect(sentences.at(-1)).toMatch(new RegExp(`^No comment was posted: .*${cause}`));
  expect(github().comments).toEqual([]);
});

test('without gh, a branch, a repository or git it says so', async () => {
  const { run, git, bin, path } = project();
  rmSync(bin.path('gh'));
  git('checkout', '-q', '--detach');
  expect(await run()).toEqual([
    'Nothing was committed: no branch is checked out.',
    'No comment was posted: gh is not installed.',
  ]);
  rmSync(path('.git'), { recursive: true });
  expect((await run())[0]).toMatch(/^Nothing was committed: .*not a git repository/);
  rmSync(bin.path('git'));
  expect((await run())[0]).toBe('Nothing was committed: git is not installed.');
});
