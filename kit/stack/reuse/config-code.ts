import { fileURLToPath, pathToFileURL } from 'node:url';
import { attempt } from '../../common/index.ts';
import { textOf } from '../init/project-files.ts';
import { realPathOf } from '../isolation/host-paths.ts';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
/** These differ between a terminal, an npm script and an editor, or only say how to run the tests. */
const NOT_FOR_THE_SEED =
  /^(_|PATH|(OLD)?PWD|INIT_CWD|SHLVL|TERM|NODE|NODE_DEBUG|(FORCE|NO)_COLOR|(npm|PW|PLAYWRIGHT|SOUNDSTAGE)_.*|E2E_(RUNTIME|STACKS|KEEP|FRESH|COVERAGE|BROWSER|STARTUP_TIMEOUT))$/;
/** A service that runs as a process inherits these. */
const ALWAYS_READ = ['TZ', 'LANG'];

/** The config files, with all of the project's files that they import. */
export interface ConfigCode {
  files: Set<string>;
  /** The words in those files, any of which may name a variable that a hook reads. */
  words: Set<string>;
}

export async function readConfigCode(configs: string[]): Promise<ConfigCode> {
  const { createJiti } = await import('jiti');
  const jiti = createJiti(configs[0] as string, { fsCache: false, tsconfigPaths: true });
  const files = new Set(configs.map(realPathOf));
  const words = new Set(ALWAYS_READ);
  for (const file of files) {
    const text = textOf(file);
    for (const word of text.match(/\w+/g) ?? []) words.add(word);
    for (const [, name = ''] of text.matchAll(IMPORT)) {
      if (/^soundstage($|\/)/.test(name)) continue;
      const parentURL = pathToFileURL(file).href;
      const find = (one: string): string | undefined =>
        attempt(`resolving ${one}`, () => jiti.esmResolve(one, { try: true, parentURL }));
      // TypeScript finds `seed.ts` by the name `seed.js`.
      const url = find(name) ?? find(name.replace(/js$/, 'ts'));
      if (url?.startsWith('file:') && !url.includes('/node_modules/')) files.add(realPathOf(fileURLToPath(url)));
    }
  }
  return { files, words };
}

/** The variables of this process that the code may read. */
export function variablesOf({ words }: ConfigCode): Record<string, string | undefined> {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => words.has(name) && !NOT_FOR_THE_SEED.test(name)),
  );
}
