import { mkdtempSync } from 'node:fs';
import { type AddressInfo, isIPv6 } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { concealer, OriginAllowlist } from '../agent/index.ts';
import {
  codeOf,
  endsWithin,
  messageOf,
  needPeers,
  pieceWatch,
  reapAbandoned,
  temporaryPath,
  whyPlaywrightIsTooOld,
} from '../common/index.ts';
import { type AppUnderTest, baseUrlOf, withAppUnderTest } from '../flow/index.ts';
import { gitIgnoredFolder } from '../stack/index.ts';
import { GuessLimit } from './guess-limit.ts';
import type { RouteDependencies } from './http/route-types.ts';
import { type CheckedOptions, checkOptions, type ServiceOptions } from './options.ts';
import { ProjectFlows } from './project-flows.ts';
import { Sandboxes } from './sessions/sandboxes.ts';
import { Sessions } from './sessions/sessions.ts';
import type { DataFolder } from './store/database.ts';
import { SessionStore } from './store/session-store.ts';
import { TestCases } from './store/test-cases.ts';
import { SuiteRuns } from './suite-runs.ts';
import { TenantFlows } from './tenant-flows.ts';
import { DEFAULT_TENANT, storedToken } from './tokens.ts';

/** The time that clients get to read the last events when the server stops. */
const LAST_EVENTS_MS = 1000;

export interface RunningService {
  /** The address of the web page. It holds the token, if the service has made its own. */
  url: string;
  dataDir: string;
  maxRuns: number;
  /** The reason why the service can only replay, or undefined if it has a model. */
  whyNoModel?: string;
}

/** Serves until `use` returns. Sessions that have not ended by then are interrupted. */
export async function withService(
  options: ServiceOptions,
  use: (service: RunningService) => Promise<void>,
): Promise<void> {
  needPeers('The service', [
    'fastify',
    '@fastify/swagger',
    '@fastify/swagger-ui',
    'fastify-type-provider-zod',
    'better-sqlite3',
  ]);
  const checked = await checkOptions(options);
  const whyStill = whyPlaywrightIsTooOld('Filming a page', 'screencast');
  if (whyStill) options.onProgress(`The live view shows about two screenshots a second. ${whyStill}`);
  // This module and build-http.ts import the optional peers, so they are loaded only after the check.
  const { openDataFolder } = await import('./store/database.ts');
  await reapAbandoned();
  const data = openDataFolder(options.data ? resolve(options.data) : gitIgnoredFolder(process.cwd(), 'serve'));
  // This folder is not in the data folder, because the path of Chromium's socket must be short.
  const tempDir = mkdtempSync(join(tmpdir(), 'soundstage_serve-'));
  const removeTempDir = temporaryPath(tempDir);
  try {
    const ownToken = checked.tokens ? '' : storedToken(data.dir);
    const tokens = checked.tokens ?? new Map([[ownToken, DEFAULT_TENANT]]);
    await withAppUnderTest(
      options,
      { workflow: checked.login?.workflow, needsUrl: true, followsEdits: true },
      (app) => {
        const dependencies = assemble(options, {
          ...checked,
          tokens,
          hasOwnToken: !checked.tokens,
          app,
          data,
          tempDir,
        });
        return listen(options, dependencies, (origin) =>
          use({
            url: `${origin}/${ownToken && `#token=${encodeURIComponent(ownToken)}`}`,
            dataDir: data.dir,
            maxRuns: dependencies.maxRuns,
            whyNoModel: typeof checked.model === 'string' ? checked.model : undefined,
          }),
        );
      },
    );
  } finally {
    pieceWatch.watcher = undefined;
    removeTempDir();
    data.close();
  }
}

async function listen(
  { host, port }: ServiceOptions,
  dependencies: RouteDependencies,
  use: (origin: string) => Promise<void>,
): Promise<void> {
  const { buildHttp } = await import('./http/build-http.ts');
  dependencies.sessionStore.interruptUnfinished();
  const http = await buildHttp(dependencies);
  await http.listen({ host, port }).catch((error) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
    throw new Error(`Cannot listen on port ${port} of ${host}: ${cause}. Give another --port or --host.`);
  });
  try {
    await use(`http://${isIPv6(host) ? `[${host}]` : host}:${(http.server.address() as AddressInfo).port}`);
  } finally {
    await dependencies.sessions.close();
    if (!(await endsWithin(LAST_EVENTS_MS, http.close()))) http.server.closeAllConnections();
  }
}

interface Resources extends CheckedOptions {
  tokens: RouteDependencies['tokens'];
  hasOwnToken: boolean;
  app: AppUnderTest;
  data: DataFolder;
  tempDir: string;
}

function assemble(options: ServiceOptions, resources: Resources): RouteDependencies {
  const { app, data, tempDir, login, project, tokens, model } = resources;
  const { secret: secrets = [], allowOrigin: origins = [], headed, connect, onFault } = options;
  // An app with no page to start from is refused before the server listens.
  baseUrlOf(app);
  const allowlist = new OriginAllowlist(origins, app);
  const conceal = concealer([...secrets, ...(login?.secrets ?? [])], app.stack);
  const guesses = new GuessLimit(conceal);
  // The holder of the server's own token is its owner, who has the secrets anyway.
  if (!resources.hasOwnToken) pieceWatch.watcher = guesses;
  // Sessions run one at a time if a reset would wipe the others' data, and on a stack, which has one test at a time.
  const maxRuns = app.isReset || app.stack ? 1 : options.maxRuns;
  const dependencies = {
    sessionStore: new SessionStore(data),
    testCases: new TestCases(data.db),
    flows: new TenantFlows(join(tempDir, 'flows'), {
      get baseUrl() {
        return baseUrlOf(app);
      },
      ...{ allowlist, secrets, login, mapping: project.mapping, files: project.files },
      workflow: app.stack?.workflow,
      project: new ProjectFlows(project.folder, login),
      // Tenants may be strangers, so the project's commands and secrets are theirs to trigger only if the owner says so.
      trustsProject: resources.hasOwnToken || options.flows !== undefined,
    }),
    sandboxes: new Sandboxes({ app, origins, login, state: app.state, headed, connect }, tempDir),
    secrets,
    conceal,
  };
  const sessions = new Sessions(dependencies.sessionStore, {
    maxRuns,
    pauseSeconds: options.maxPause,
    conceal,
    guesses,
    onFault,
  });
  const runs = new SuiteRuns(data.db, dependencies, sessions);
  return { ...dependencies, sessions, guesses, runs, tokens, model, maxRuns, onFault };
}
