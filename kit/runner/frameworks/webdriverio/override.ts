import type { Binaries } from './binaries.ts';
import { BROWSERS, browsersIn, kindOf, type WdioConfig } from './config.ts';
import { JunitReporter } from './junit-reporter.ts';
import { launcherHooks } from './launcher-hooks.ts';

/* Runs inside WebdriverIO, from the config that wraps the user's. */

export interface Overrides {
  reportDir: string;
  binaries: Binaries;
  headless: boolean | undefined;
  /** Options of the config to replace. */
  options: object;
}

export function override(config: WdioConfig, { reportDir, binaries, headless, options }: Overrides): WdioConfig {
  for (const [index, capabilities] of browsersIn(config.capabilities).entries()) {
    const kind = kindOf(capabilities);
    if (!kind) continue;
    const { browser, driver } = binaries[index] ?? {};
    const [ofBrowser, ofDriver] = [BROWSERS[kind].options, `wdio:${BROWSERS[kind].driver}Options`] as const;
    const { args = [] } = capabilities[ofBrowser] ?? {};
    capabilities[ofBrowser] = {
      ...capabilities[ofBrowser],
      ...(browser && { binary: browser }),
      args: headless === undefined ? args : withHeadless(args, headless),
    };
    if (driver) capabilities[ofDriver] = { ...capabilities[ofDriver], binary: driver };
  }
  // `dot` is what it uses where there is none.
  const reporters = [...(config.reporters?.length ? config.reporters : ['dot']), [JunitReporter, { reportDir }]];
  return { ...config, ...options, ...launcherHooks(config, reportDir), reporters };
}

function withHeadless(args: string[], headless: boolean): string[] {
  const others = args.filter((arg) => !/^-*headless\b/.test(arg));
  if (!headless) return others;
  return others.length < args.length ? args : [...args, '--headless'];
}
