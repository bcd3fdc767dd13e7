import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { shortPath } from '../../../../stack/compose/text-file.ts';
import { type AppUrl, parseUrl } from '../../app/url.ts';
import { requireBin } from '../../project/package-manager.ts';
import type { Adapter } from '../adapter.ts';
import { option, splitFiles, valuesOf, without } from '../arguments.ts';
import { findByConfig } from '../find-config.ts';
import { openReports } from '../junit-files.ts';
import { readConfig } from '../read-config.ts';
import { urlVariables } from '../url-variables.ts';
import { withMedia } from './media.ts';

const options = z.object({
  baseUrl: z.string().nullish(),
  reporter: z.string().optional(),
  screenshotsFolder: z.string().optional().catch(undefined),
  videosFolder: z.string().optional(),
});
const cypressConfig = options.extend({ e2e: options.optional() }).transform(({ e2e, ...top }) => ({ ...top, ...e2e }));
const OUR_OPTIONS = ['--config-file', '-C', '--reporter', '-r', '--reporter-options', '-o'];

export const cypress: Adapter = {
  name: 'cypress',
  title: 'Cypress',

  find(project, args) {
    const suite = findByConfig(project, args, {
      bin: 'cypress',
      packages: ['cypress'],
      names: [/^cypress\.config\.[cm]?[jt]s$/, /^cypress\.json$/],
      namedIn: (words) => valuesOf(words, '--config-file', '-C').at(-1),
    });
    // Cypress looks for its specs from where it runs, and that need not be a package of its own.
    const dir = suite?.config && dirname(suite.config);
    return dir && project.files.some((file) => resolve(project.root, file).startsWith(join(dir, 'cypress', '/')))
      ? { ...suite, dir }
      : suite;
  },

  async plan(request) {
    const { suite, args, chosenUrl, session } = request;
    const { headless, workers = 1, retries } = session.settings;
    const bin = await requireBin('cypress', ['cypress'], suite.dir);
    const config = await readConfig(request, cypressConfig, urlVariables(chosenUrl));
    const own = config.baseUrl ? parseUrl(config.baseUrl, shortPath(suite.config ?? '')) : undefined;

    const reporter = valuesOf(args, '--reporter', '-r').at(-1) ?? config.reporter ?? 'spec';
    if (reporter !== 'spec') session.note(`Cypress takes one reporter, so this run did not use your "${reporter}".`);
    if (workers > 1) session.note('E2E_WORKERS has no effect: Cypress runs one spec at a time.');

    return {
      urls: [urlInArguments(args) ?? chosenUrl ?? urlInEnvironment() ?? own ?? []].flat(),
      async run(url) {
        const reports = openReports(request, 'mocha');
        const { files, rest } = splitFiles(without(args, ...OUR_OPTIONS));
        const startedAt = Date.now();
        const process = await session.runTests({
          ...bin,
          args: [
            ...(bin.args ?? []),
            'run',
            ...option('--config-file', suite.config),
            ...['--reporter', 'junit'],
            // It writes a report for each spec.
            ...['--reporter-options', `mochaFile=${join(reports.dir, '[hash].xml')},includePending=true`],
            ...option('--spec', files.join(',') || undefined),
            ...(headless === false ? ['--headed'] : []),
            ...rest,
          ],
          env: {
            ...urlVariables(chosenUrl),
            CYPRESS_BASE_URL: url.href,
            ...(retries !== undefined && { CYPRESS_RETRIES: String(retries) }),
            // It would outrank the option.
            MOCHA_FILE: undefined,
          },
        });
        const { screenshotsFolder = 'cypress/screenshots', videosFolder = 'cypress/videos' } = config;
        const folders = [screenshotsFolder, videosFolder].map((folder) => resolve(suite.dir, folder));
        return { tests: withMedia(reports.tests(), folders, startedAt), errors: [], process };
      },
    };
  },
};

/** `--config` takes pairs or JSON, and outranks all else. */
function urlInArguments(args: string[]): AppUrl | undefined {
  const text = /\bbaseUrl"?\s*[=:]\s*"?([^,"\s]+)/.exec(valuesOf(args, '--config', '-c').at(-1) ?? '')?.[1];
  return text ? parseUrl(text, '--config') : undefined;
}

function urlInEnvironment(): AppUrl | undefined {
  const [name, text] = Object.entries(process.env).find(([key]) => /^cypress_base_?url$/i.test(key)) ?? [];
  return name && text ? parseUrl(text, name) : undefined;
}
