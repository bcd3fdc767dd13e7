import { cpSync, existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { IS_WINDOWS } from '../../../../stack/process/process-table.ts';
import { readPlaywrightJson } from '../../../../triage/playwright-json.ts';
import { extended, type Invocation } from '../../processes/invocation.ts';
import { installedVersionOf } from '../../project/package-json.ts';
import type { Outcome, Request } from '../adapter.ts';
import { option, valuesOf, without } from '../arguments.ts';
import { urlVariables } from '../base-url.ts';
import type { PlaywrightConfig, Use } from './config.ts';
import { writeOverridingConfig } from './overriding-config.ts';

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

  const named = valuesOf(args, '--reporter').at(-1)?.split(',');
  const reporters = named?.map((name) => [name] as const) ?? run.config.reporter;
  const ownJson = reporters.find(([name]) => name === 'json');
  const lacksJson = !named && !ownJson;
  const isHeaded = run.uses.some((use) => (use.headless ?? use.launchOptions?.headless) === false);
  const overrides = {
    use: { ...(run.baseUrl && { baseURL: run.baseUrl }), ...(headless && isHeaded && { headless }) },
    addsJsonReporter: lacksJson && !canAddReporter(suite.dir),
  };
  const needsOverride = overrides.addsJsonReporter || Object.keys(overrides.use).length > 0;

  const all = [
    'test',
    ...option('--config', needsOverride ? writeOverridingConfig(request, overrides) : suite.config),
    ...option('--reporter', named && [...new Set([...named, 'json'])].join(',')),
    ...(lacksJson && !overrides.addsJsonReporter ? ['--add-reporter=json'] : []),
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
    PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    PLAYWRIGHT_HTML_OPEN: 'never',
  };
  const ending = await session.runTests(extended(run.bin, all, env));
  if (!existsSync(report)) return { tests: [], errors: [], process: ending };

  const theirs = ownJson && jsonPathOf(suite.config ? dirname(suite.config) : suite.dir, ownJson[1]?.outputFile);
  if (theirs) cpSync(report, theirs);
  return { ...readPlaywrightJson(report, suite.dir), process: ending };
}

function canAddReporter(dir: string): boolean {
  const version = installedVersionOf('@playwright/test', dir) ?? '0';
  return version.localeCompare('1.66', 'en', { numeric: true }) >= 0;
}

/** Where the user's own JSON reporter would have written, had our variable not redirected it. */
function jsonPathOf(configDir: string, outputFile: string | undefined): string | undefined {
  const {
    PLAYWRIGHT_JSON_OUTPUT_FILE: file,
    PLAYWRIGHT_JSON_OUTPUT_DIR: dir,
    PLAYWRIGHT_JSON_OUTPUT_NAME: name,
  } = process.env;
  if (file) return resolve(file);
  return outputFile ? resolve(configDir, outputFile) : name && resolve(dir ?? configDir, name);
}
