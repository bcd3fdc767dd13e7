import { basename, dirname, parse, relative, sep } from 'node:path';
import { escapeRegExp } from '../../../common/index.ts';
import { likelyTests, type ProjectFiles, readSource, TEST_WORDS } from '../../project/files.ts';
import { packageDirOf } from '../../project/package-json.ts';
import type { Suite } from '../adapter.ts';

const LANGUAGES = [
  {
    extension: /\.[cm]?[jt]s$/,
    usesSelenium: /^(?:import|const|let|var|\})[^'"`\n]*['"]selenium-webdriver\b/m,
    declaresTests: /^\s*(?:describe|it|test)(?:\.\w+)?\(/m,
    startsBrowser: /\bBuilder\(|\.createSession\(/,
    importOf: (name: string) => new RegExp(`(?:from|require\\()\\s*['"]\\.[^'"]*/${name}(?:\\.\\w+)?['"]`),
  },
  {
    extension: /\.py$/,
    usesSelenium: /^\s*(?:from|import) selenium\b/m,
    declaresTests: /^\s*(?:async )?def test/m,
    startsBrowser: /\b(?:Chrome|Firefox|Edge|Safari|Remote)\(/,
    importOf: (name: string) => new RegExp(`^\\s*(?:from|import) .*\\b${name}\\b`, 'm'),
  },
];

export function declaresTests(file: string): boolean {
  return LANGUAGES.some((language) => language.extension.test(file) && language.declaresTests.test(readSource(file)));
}

/** Finds Selenium tests by their imports, because Selenium has neither a runner nor a config. */
export function findSeleniumTests(project: ProjectFiles): Suite | undefined {
  for (const language of LANGUAGES) {
    const files = likelyTests(project, language.extension).map((path) => ({ path, text: readSource(path) }));
    type File = (typeof files)[number];
    const imports = (file: File, { path }: File): boolean =>
      basename(path) === 'conftest.py'
        ? file.path.startsWith(dirname(path) + sep)
        : language.importOf(escapeRegExp(parse(path).name)).test(file.text);

    const direct = files.filter(({ text }) => language.usesSelenium.test(text));
    const users = files.filter((file) => direct.some((other) => other === file || imports(file, other)));
    const declared = users.filter(({ text }) => language.declaresTests.test(text));
    // A scraper uses Selenium too, and must not be run.
    const scripts = users.filter(
      (file) =>
        direct.some((other) => language.startsBrowser.test(other.text) && (other === file || imports(file, other))) &&
        (TEST_WORDS.test(relative(project.root, file.path)) || /\bassert\b/.test(file.text)) &&
        basename(file.path) !== 'conftest.py' &&
        !users.some((other) => other !== file && imports(other, file)),
    );
    const tests = (declared.length > 0 ? declared : scripts).map(({ path }) => path);
    if (!tests[0]) continue;
    const dir = tests[0].endsWith('.py') ? project.root : packageDirOf(dirname(tests[0]), project.root);
    return { dir, tests, sources: users.map(({ path }) => path) };
  }
  return undefined;
}
