import { basename, dirname, extname } from 'node:path';
import type { SuiteRequest } from '../adapter.ts';

export interface Overrides {
  use: { baseURL?: string; headless?: boolean };
  /** The path of a reporter to put before the config's own. */
  firstReporter?: string;
}

const OVERRIDE = `
const list = (reporter = 'list') => (typeof reporter === 'string' ? [[reporter]] : reporter);
const override = (part) => ({ ...part, use: { ...part.use, ...overrides.use } });
export default Promise.resolve(theirs.default ?? theirs).then((config) => ({
  ...override(config),
  ...(config.projects && { projects: config.projects.map(override) }),
  ...(overrides.firstReporter && { reporter: [[overrides.firstReporter], ...list(config.reporter)] }),
}));
`;

/**
 * Writes a config that wraps the user's, because Playwright's command line cannot override `baseURL` or turn `headless`
 * on. Both lie in the same folder, because every path in a config is relative to its folder.
 */
export function writeOverridingConfig({ suite: { config, dir }, context }: SuiteRequest, overrides: Overrides): string {
  // The wrapper must be the same kind of module as the user's config.
  const extension = extname(config ?? 'none.ts').replace('js', 'ts');
  const importLine = config
    ? `import * as theirs from ${JSON.stringify(`./${basename(config)}`)};`
    : 'const theirs = {};';
  return context.writeTemporaryConfig(
    config ? dirname(config) : dir,
    extension,
    `${importLine}\nconst overrides = ${JSON.stringify(overrides)};${OVERRIDE}`,
  );
}
