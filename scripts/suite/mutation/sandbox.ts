import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { BUILDS } from '../../setup/builds.mjs';
import { INTERRUPTED, root, run, tool } from '../../setup/shell.mjs';
import { type Failure, readOutcome } from '../report.ts';
import { copyProject } from './copy.ts';
import { type Mutant, markerOf, mutate, sideOf } from './mutant.ts';
import { judge, type Verdict } from './verdict.ts';

const TYPESCRIPT_PROJECT = { frontend: 'frontend', backend: '.' };
const RESULTS = 'test-results';

/** A temporary copy of the project, in which mutants are built and run. It is removed when the process ends. */
export class Sandbox {
  readonly #dir = mkdtempSync(join(tmpdir(), 'ainventory-mutants-'));
  readonly #stop: AbortController;

  /** `stop` ends the work after the running program, and is aborted when that program is interrupted. */
  constructor(stop: AbortController) {
    this.#stop = stop;
    process.once('exit', () => rmSync(this.#dir, { recursive: true, force: true }));
    copyProject(root, this.#dir);
  }

  /** Runs a workflow up to its first failure, and returns that. */
  async firstFailure(workflow: string, ...filter: string[]): Promise<Failure | undefined> {
    const report = join(this.#dir, 'report.json');
    rmSync(report, { force: true });
    const options = [`--project=${workflow}`, '--retries=0', '--max-failures=1', '--reporter=json', ...filter];
    const problem = await this.#run(tool('@playwright/test', 'playwright', 'test', `--output=${RESULTS}`, ...options), {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      // Its cache is by path, so that of a copy is of no use later.
      PWTEST_CACHE_DIR: join(this.#dir, 'playwright-cache'),
      E2E_KEEP: '0',
    });
    const [failure] = readOutcome(report).failures;
    if (problem && (!failure || !existsSync(report))) return { where: 'the run', message: problem };
    return failure;
  }

  /** Plants the mutant, runs its workflow, and puts the source and the clean build back. */
  async try(mutant: Mutant): Promise<Verdict> {
    const [file, output] = [join(this.#dir, mutant.file), join(this.#dir, BUILDS[sideOf(mutant)].output)];
    const [source, cleanBuild] = [readFileSync(file, 'utf8'), join(this.#dir, 'clean-build')];
    writeFileSync(file, `${mutate(source, mutant)}\nconsole.info(${JSON.stringify(markerOf(mutant))});\n`);
    renameSync(output, cleanBuild);
    try {
      const message = await this.#build(mutant);
      return message ? { kind: 'not built', failure: { where: mutant.file, message } } : await this.#test(mutant);
    } finally {
      writeFileSync(file, source);
      rmSync(output, { recursive: true, force: true });
      renameSync(cleanBuild, output);
    }
  }

  /** Returns what went wrong, if anything did. */
  async #build(mutant: Mutant): Promise<string | undefined> {
    const side = sideOf(mutant);
    const { command, output } = BUILDS[side];
    const problem =
      (await this.#run(tool('typescript', 'tsc', '--noEmit', '-p', TYPESCRIPT_PROJECT[side]))) ??
      (await this.#run(command()));
    return problem ?? (this.#hasMarker(output, '.js', mutant) ? undefined : 'The file is not part of the build.');
  }

  async #test(mutant: Mutant): Promise<Verdict> {
    const { workflow, tag } = mutant;
    const failure = tag
      ? ((await this.firstFailure(workflow, `--grep=${tag}`)) ??
        (await this.firstFailure(workflow, `--grep-invert=${tag}`)))
      : await this.firstFailure(workflow);
    return judge(failure, this.#hasMarker(RESULTS, '.log', mutant));
  }

  #hasMarker(folder: string, extension: string, mutant: Mutant): boolean {
    const path = join(this.#dir, folder);
    const names = existsSync(path) ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [];
    return names.some((name) => name.endsWith(extension) && readFileSync(join(path, name)).includes(markerOf(mutant)));
  }

  /** Returns the program's output if it fails. */
  async #run(command: string[], env?: NodeJS.ProcessEnv): Promise<string | undefined> {
    let output = '';
    this.#stop.signal.throwIfAborted();
    const onFailure = (text: string): void => {
      output = stripVTControlCharacters(text);
    };
    const code = await run(command, { cwd: this.#dir, env, quiet: true, onFailure });
    if (code === INTERRUPTED) this.#stop.abort();
    this.#stop.signal.throwIfAborted();
    return code === 0 ? undefined : `Exit code ${code}.\n${output}`;
  }
}
