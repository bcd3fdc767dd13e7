import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { detect, LOCKS, resolveCommand } from 'package-manager-detector';
import { stringify } from 'yaml';
import { ancestorsOf } from '../../common/index.ts';
import { isInside } from '../isolation/host-paths.ts';
import { DURATIONS_FILE } from '../scheduling/durations.ts';
import { type Plan, pathFrom, shown } from './plan.ts';
import { repositoryOf } from './project-files.ts';
import { packageFolderOf } from './suite/read-config.ts';

const SHARDS = [1, 2, 3, 4];

/** Plans a workflow that runs the suite of a Playwright config in shards, and merges their reports. */
export async function planGitHubWorkflow(configPath: string): Promise<Plan> {
  const packageFolder = packageFolderOf(configPath);
  const top =
    repositoryOf(dirname(configPath)) ?? (isInside(packageFolder, process.cwd()) ? process.cwd() : packageFolder);
  const path = join(top, '.github/workflows/soundstage.yml');
  const existing = [path, path.replace(/yml$/, 'yaml')].find(existsSync);
  if (existing) return { changes: [], notes: [`${shown(existing)} is there already, and stays as it is.`] };

  const folder = isInside(packageFolder, top) ? packageFolder : top;
  const found = await detect({ cwd: folder, stopDir: top });
  const { name, agent, version } =
    found && found.name !== 'deno' ? found : { name: 'npm', agent: 'npm' as const, version: undefined };
  const locked = ancestorsOf(folder).find(
    (one) => isInside(one, top) && Object.keys(LOCKS).some((lock) => existsSync(join(one, lock))),
  );
  const install = resolveCommand(agent, locked ? 'frozen' : 'install', []);
  const exec = { pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' }[name] ?? 'npx';
  const playwright = `${exec} playwright`;
  const isDefault = dirname(configPath) === folder && basename(configPath).startsWith('playwright.config.');
  const config = isDefault ? '' : ` --config '${pathFrom(folder, configPath).replaceAll("'", "'\\''")}'`;
  const run = (command: string, where = folder): object => ({
    run: command,
    ...(where !== top && { 'working-directory': pathFrom(top, where) }),
  });
  const ofGitHub = (expression: string): string => `\${{ ${expression} }}`;
  const [blobs, html] = ['blob-report', 'playwright-report'].map((report) => `${ofGitHub('runner.temp')}/${report}`);
  const unlessCancelled = ofGitHub('!cancelled()');

  const setUp = [
    { uses: 'actions/checkout@v5', with: { 'persist-credentials': false } },
    { uses: 'actions/setup-node@v5', with: { 'node-version': 24, 'package-manager-cache': false } },
    ...(name === 'bun' ? [{ uses: 'oven-sh/setup-bun@v2' }] : []),
    // Corepack installs the version that package.json names. The runner has Yarn 1.
    ...(version || agent === 'yarn@berry'
      ? name === 'pnpm' || name === 'yarn'
        ? [{ run: 'corepack enable' }]
        : []
      : name === 'pnpm'
        ? [{ run: 'npm install --global pnpm' }]
        : []),
    run([install?.command, install?.args].flat().join(' '), locked ?? folder),
  ];
  const workflow = {
    name: 'End-to-end tests',
    on: { push: { branches: ['main', 'master'] }, pull_request: null },
    permissions: { contents: 'read' },
    jobs: {
      test: {
        'runs-on': 'ubuntu-latest',
        'timeout-minutes': 60,
        strategy: { 'fail-fast': false, matrix: { shard: SHARDS } },
        steps: [
          ...setUp,
          run(`${playwright} install --with-deps`),
          {
            ...run(
              `${playwright} test${config} --shard=${ofGitHub('matrix.shard')}/${ofGitHub('strategy.job-total')} --reporter=list,blob`,
            ),
            env: { PLAYWRIGHT_BLOB_OUTPUT_DIR: blobs, E2E_DURATIONS_DIR: blobs },
          },
          {
            if: unlessCancelled,
            uses: 'actions/upload-artifact@v4',
            with: {
              name: `blob-report-${ofGitHub('matrix.shard')}`,
              path: blobs,
              overwrite: true,
              'retention-days': 1,
            },
          },
        ],
      },
      report: {
        if: unlessCancelled,
        needs: 'test',
        'runs-on': 'ubuntu-latest',
        'timeout-minutes': 15,
        steps: [
          ...setUp,
          {
            uses: 'actions/download-artifact@v5',
            with: { pattern: 'blob-report-*', path: blobs, 'merge-multiple': true },
          },
          {
            ...run(`${playwright} merge-reports --reporter=html "$RUNNER_TEMP/blob-report"`),
            env: { PLAYWRIGHT_HTML_OUTPUT_DIR: html },
          },
          {
            uses: 'actions/upload-artifact@v4',
            with: { name: 'playwright-report', path: html, overwrite: true, 'retention-days': 14 },
          },
          {
            name: 'Check that each test was in one shard, and record the times',
            ...run(`${exec} soundstage durations${config} "$RUNNER_TEMP/blob-report"`),
          },
          {
            name: 'Upload the times. Commit this file to balance the shards.',
            uses: 'actions/upload-artifact@v4',
            with: {
              name: 'durations',
              path: pathFrom(top, join(dirname(configPath), DURATIONS_FILE)),
              overwrite: true,
              'retention-days': 14,
            },
          },
        ],
      },
    },
  };
  const after = stringify(workflow, { aliasDuplicateObjects: false, lineWidth: 0, nullStr: '' });
  return { changes: [{ path, after }], notes: [] };
}
