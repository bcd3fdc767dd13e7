import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../kit/testing/helpers.ts';
import { root } from './shell.mjs';
import { posingAs } from './testing/posing.ts';

const PACKAGE = 'node_modules/better-sqlite3';
const BINARY = 'build/Release/better_sqlite3.node';

/** A project with only the scripts that the Dockerfile copies, whose better-sqlite3 has no binary yet. */
function project() {
  const dir = tempDir();
  const scripts = /^COPY (scripts\/setup\/.*) \S+$/m.exec(readFileSync(join(root, 'Dockerfile'), 'utf8'))[1].split(' ');
  for (const path of [...scripts, `${PACKAGE}/lib`, `${PACKAGE}/package.json`])
    cpSync(join(root, path), join(dir, path), { recursive: true });
  for (const name of ['bindings', 'prebuild-install'])
    symlinkSync(join(root, 'node_modules', name), join(dir, 'node_modules', name));
  return dir;
}

/** Runs the set-up on a machine that has no program but Node, and so no compiler. Returns what it printed. */
async function setUp(dir, { hasPrebuilt, ...pose }) {
  const archive =
    hasPrebuilt && (await execa('tar', ['-cf', '-', BINARY], { cwd: join(root, PACKAGE), encoding: 'buffer' }));
  const mirror = createServer((_, reply) =>
    archive ? reply.end(gzipSync(archive.stdout, { level: 0 })) : reply.writeHead(404).end(),
  );
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mirror.close());
  const env = {
    PATH: tempDir(),
    npm_config_cache: tempDir(),
    npm_config_better_sqlite3_binary_host: `http://127.0.0.1:${mirror.address().port}`,
  };
  const script = `import('./scripts/setup/sqlite.mjs').then((sqlite) => sqlite.ensureSqlite())
    .then(() => console.error('ready'), (error) => console.error(error.message))`;
  return (await execa(process.execPath, [posingAs(pose), '-e', script], { cwd: dir, env, extendEnv: false })).stderr;
}

const installedBinary = readFileSync(join(root, PACKAGE, BINARY));
/** One that was compiled on Node 26 makes the same call, where it does no harm. */
const looksFaulty = installedBinary.includes('RemoveEnvironmentCleanupHook');

test('a prebuilt SQLite needs no compiler, and is downloaded once', async () => {
  const dir = project();

  expect(await setUp(dir, { hasPrebuilt: true })).toMatch(/^> Looking for a prebuilt SQLite\n.*\nready$/);
  expect(await setUp(dir, { hasPrebuilt: false })).toBe('ready');
});

test.each([
  ['linux', '22.12.0', /A C\+\+ compiler for SQLite is missing\./],
  ['linux', '24.18.1', /A C\+\+ compiler for SQLite is missing\./],
  ['darwin', '26.1.0', /downloaded for Node 26\.1\.0.*xcode-select --install/s],
  ['linux', '24.19.0', /for Node 24\.19\.0, .* aborts at random\. Install Node 24\.18 or 22\.$/],
  ['linux', '24.21.3', /for Node 24\.21\.3, .* aborts at random\. Install Node 24\.18 or 22\.$/],
])('with no prebuilt SQLite, %s with Node %s is told what to install', async (platform, node, advice) => {
  expect(await setUp(project(), { hasPrebuilt: false, platform, node })).toMatch(advice);
});

test.skipIf(looksFaulty)('on Node 24, a SQLite that would abort is replaced by the prebuilt one', async () => {
  const dir = project();
  cpSync(join(root, PACKAGE, BINARY), join(dir, PACKAGE, BINARY));
  appendFileSync(join(dir, PACKAGE, BINARY), 'RemoveEnvironmentCleanupHook');

  expect(await setUp(dir, { hasPrebuilt: true, node: '24.20.0' })).toMatch(/ready$/);
  expect(readFileSync(join(dir, PACKAGE, BINARY)).equals(installedBinary)).toBe(true);
});
