import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { IS_WINDOWS, shortPath } from '../../../common/index.ts';
import { Blocked } from '../../blocked.ts';
import { extended, type Invocation } from '../../invocation.ts';
import { installedVersionOf } from '../../project/package-json.ts';
import type { Ending } from '../../session.ts';
import type { Outcome, Request } from '../adapter.ts';
import { option, valuesOf, without } from '../arguments.ts';
import { urlVariables } from '../base-url.ts';
import type { PlaywrightConfig, Use } from './config.ts';
import { writeOverridingConfig } from './overriding-config.ts';

const REPORTER = fileURLToPath(new URL('results-reporter.js', import.meta.url));
const KEEPS_STATUS = /^(?:list|line|dot|json|junit|html|blob|github|null|soundstage\/reporter)$/;

interface PlaywrightRun {
  bin: Invocation;
  config: PlaywrightConfig;
  uses: Use[];
  /** Replaces those of the config. */
  baseUrl: string | undefined;
  /** For projects that have none. */
  fallbackUrl: string | undefined;
}

export async function runPlaywright(request: Request, run: PlaywrightRun): Promise<Outcome> {
  const { suite, args, chosenUrl, session } = request;
  const { headless, workers, retries, timeoutSeconds } = session.settings;
  const report = join(session.scratch, 'playwright.json');

  const named = valuesOf(args, '--reporter').at(-1);
  // Ours must come before any reporter that may change the run's status, and `--add-reporter` puts it last.
  const needsConfig = !canAddReporter(suite.dir) || run.config.reporter.some(([name]) => !KEEPS_STATUS.test(name));
  const isHeaded = run.uses.some((use) => (use.headless ?? use.launchOptions?.headless) === false);
  const overrides = {
    use: { ...(run.baseUrl && { baseURL: run.baseUrl }), ...(headless && isHeaded && { headless }) },
    firstReporter: !named && needsConfig ? REPORTER : undefined,
  };
  const needsOverride = overrides.firstReporter || Object.keys(overrides.use).length > 0;

  const all = [
    'test',
    ...option('--config', needsOverride ? writeOverridingConfig(request, overrides) : suite.config),
    ...option('--reporter', named && `${REPORTER},${named}`),
    ...(named || needsConfig ? [] : [`--add-reporter=${REPORTER}`]),
    ...option('--workers', workers),
    ...option('--retries', retries),
    ...(headless === false ? ['--headed'] : []),
    // Windows has no signal that would let it report.
    ...option('--global-timeout', IS_WINDOWS ? timeoutSeconds * 1000 : undefined),
    ...without(args, '--config', '-c', '--reporter'),
  ];
  const env = {
    ...urlVariables(chosenUrl),
    ...(run.fallbackUrl && { PLAYWRIGHT_TEST_BASE_URL: run.fallbackUrl }),
    SOUNDSTAGE_RESULTS_FILE: report,
    PLAYWRIGHT_HTML_OPEN: 'never',
  };
  const ending = await session.runTests(extended(run.bin, all, env));
  if (existsSync(report)) return { ...JSON.parse(readFileSync(report, 'utf8')), process: ending };
  if (ending.exitCode === 1 && !session.interruption.hasHappened) throw refusal(request, ending);
  return { tests: [], errors: [], process: ending };
}

/** Playwright loads a config more strictly than `readConfig` does, and checks its values. */
function refusal({ suite: { config } }: Request, { output }: Ending): Blocked {
  const [error = 'It named no error.'] = /^\w*error\b.*/im.exec(output) ?? [];
  return new Blocked(
    `Playwright cannot load ${config ? shortPath(config) : 'its config'}, or refuses its arguments: ${error}`,
    'Correct the error in the config, in what it imports, or on the command line.',
    { output: output.replace(/^\s+at .*(node_modules|node:).*\n?/gm, '') },
  );
}

function canAddReporter(dir: string): boolean {
  const version = installedVersionOf('@playwright/test', dir) ?? '0';
  return version.localeCompare('1.66', 'en', { numeric: true }) >= 0;
}
