import { mkdtempSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { concealer, RestrictedBrowser } from '../agent/index.ts';
import { codeOf, endsWithin, messageOf, reapAbandoned, temporaryPath } from '../common/index.ts';
import { buildHttp } from './http/build-http.ts';
import type { RouteDependencies } from './http/context.ts';
import { Sandboxes, type SandboxOptions } from './sessions/sandboxes.ts';
import { Sessions } from './sessions/sessions.ts';
import type { DataFolder } from './store/database.ts';
import { SessionStore } from './store/session-store.ts';
import { TestCases } from './store/test-cases.ts';
import { SuiteRuns } from './suite-runs.ts';
import { TenantFlows } from './tenant-flows.ts';

/** The time that clients get to read the last events when the server stops. */
const LAST_EVENTS_MS = 1000;

export interface ServiceOptions
  extends SandboxOptions,
    Pick<RouteDependencies, 'tokens' | 'model' | 'maxRuns' | 'onFault'> {
  data: DataFolder;
  host: string;
  port: number;
  pauseSeconds: number;
  /** The names of the secrets that tenants' flows may type. */
  secrets: string[];
  mapping?: string;
}

export interface Listening {
  port: number;
  maxRuns: number;
}

/** Serves until `use` returns. Sessions that have not ended by then are interrupted. */
export async function withService(options: ServiceOptions, use: (service: Listening) => Promise<void>): Promise<void> {
  await reapAbandoned();
  // It is not in the data folder, because the path of Chromium's socket must be short.
  const tempDir = mkdtempSync(join(tmpdir(), 'soundstage_serve-'));
  const removeTempDir = temporaryPath(tempDir);
  try {
    const dependencies = assemble(options, tempDir);
    dependencies.sessionStore.endAll();
    const http = await buildHttp(dependencies);
    const { host, port } = options;
    await http.listen({ host, port }).catch((error) => {
      const cause = codeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
      throw new Error(`Cannot listen on port ${port} of ${host}: ${cause}. Give another --port or --host.`);
    });
    try {
      await use({ port: (http.server.address() as AddressInfo).port, maxRuns: dependencies.maxRuns });
    } finally {
      await dependencies.sessions.close();
      if (!(await endsWithin(LAST_EVENTS_MS, http.close()))) http.server.closeAllConnections();
    }
  } finally {
    removeTempDir();
  }
}

function assemble(options: ServiceOptions, tempDir: string): RouteDependencies {
  const { app, data, secrets, login, origins, mapping, tokens, model, pauseSeconds, onFault } = options;
  const { baseUrl, allowlist } = new RestrictedBrowser(app, { origins });
  const conceal = concealer([...secrets, ...(login?.secrets ?? [])], app.stack);
  // Sessions run one at a time if a reset would wipe the others' data, and on a stack, which has one test at a time.
  const maxRuns = app.isReset || app.stack ? 1 : options.maxRuns;
  const dependencies = {
    sessionStore: new SessionStore(data),
    testCases: new TestCases(data.db),
    flows: new TenantFlows(join(tempDir, 'flows'), { baseUrl, allowlist, secrets, mapping }),
    sandboxes: new Sandboxes(options, tempDir),
    secrets,
    conceal,
  };
  const sessions = new Sessions(dependencies.sessionStore, { maxRuns, pauseSeconds, conceal, onFault });
  return {
    ...dependencies,
    sessions,
    runs: new SuiteRuns(data.db, dependencies, sessions),
    tokens,
    model,
    maxRuns,
    onFault,
  };
}
