import { readFileSync } from 'node:fs';
import { readJunit } from '../../junit/read-junit.ts';
import { readScriptOutput } from '../../junit/script-output.ts';

const root = '/shop';

/** The results of a recorded run. A file's name begins with what wrote it. */
export function recordedRun(name) {
  const text = readFileSync(new URL(name, import.meta.url), 'utf8');
  const [writer] = name.split('-');
  const framework = ['cypress', 'webdriverio', 'testcafe'].includes(writer) ? writer : 'selenium';
  const run = { framework, root, tests: [], errors: [] };
  if (name.endsWith('.xml'))
    return { ...run, tests: readJunit(text, writer === 'webdriverio' ? 'mocha' : writer, root) };

  const process = { exitCode: 1, output: text };
  return { ...run, process, tests: writer === 'script' ? [readScriptOutput('script', root, process, root)] : [] };
}
