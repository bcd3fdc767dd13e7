import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { collectTail, describeExit, ManagedProcess } from '../../../kit/common/index.ts';
import { BUILDS } from '../../setup/builds.mjs';
import { root, tool } from '../../setup/shell.mjs';
import { type Outcome, readOutcome, THE_RUN } from '../report.ts';
import { copyProject } from './copy.ts';

export type Side = 'frontend' | 'backend';

/** The new text of each file, by its path in the project. */
export type Sources = Map<string, string>;

export const RESULTS = 'test-results';
const KEPT_OUTPUT = 8000;
const STOP_GRACE_MS = 10_000;

/** A temporary copy of the project, in which mutants are built and run. It is removed when the process ends. */
export class Sandbox {
  readonly dir: string = mkdtempSync(join(tmpdir(), 'ainventory-mutants-'));
  readonly #stop: AbortSignal;

  /** `stop` ends the running program, and no other is started. */
  constructor(stop: AbortSignal) {
    this.#stop = stop;
    process.once('exit', () => rmSync(this.dir, { recursive: true, force: true }));
    copyProject(root, this.dir);
  }

  read(file: string): string {
    return readFileSync(join(this.dir, file), 'utf8');
  }

  /** Changes source files for the duration of `work`. */
  async withSources<Result>(sources: Sources, work: () => Promise<Result>): Promise<Result> {
    const originals = new Map([...sources.keys()].map((file) => [file, this.read(file)]));
    this.#write(sources);
    try {
      return await work();
    } finally {
      this.#write(originals);
    }
  }

  /** Moves the clean builds aside for the duration of `work`, which makes its own. */
  async withoutBuilds<Result>(sides: Side[], work: () => Promise<Result>): Promise<Result> {
    const moves = sides.map((side) => [join(this.dir, BUILDS[side].output), join(this.dir, `clean-${side}`)] as const);
    for (const [output, aside] of moves) renameSync(output, aside);
    try {
      return await work();
    } finally {
      for (const [output, aside] of moves) {
        rmSync(output, { recursive: true, force: true });
        renameSync(aside, output);
      }
    }
  }

  /** Runs the browser suite with these arguments and no retries. */
  async runSuite(args: string[]): Promise<Outcome> {
    const report = join(this.dir, 'report.json');
    rmSync(report, { force: true });
    const options = [`--output=${RESULTS}`, '--retries=0', '--reporter=json', ...args];
    const problem = await this.run(tool('@playwright/test', 'playwright', 'test', ...options), {
      env: {
        PLAYWRIGHT_JSON_OUTPUT_FILE: report,
        // Its cache is by path, so that of a copy is of no use later.
        PWTEST_CACHE_DIR: join(this.dir, 'playwright-cache'),
        E2E_KEEP: '0',
      },
    });
    const outcome = readOutcome(report);
    const isUnexplained = problem && (outcome.failures.length === 0 || !existsSync(report));
    return isUnexplained ? { ...outcome, failures: [{ where: THE_RUN, message: problem }] } : outcome;
  }

  /** Returns the end of the program's output if it fails, or if it is ended at the time limit. */
  async run(
    [program = '', ...args]: string[],
    { env, limitMs }: { env?: NodeJS.ProcessEnv; limitMs?: number } = {},
  ): Promise<string | undefined> {
    this.#stop.throwIfAborted();
    const options = { cwd: this.dir, env: { ...process.env, ...env }, graceMs: STOP_GRACE_MS };
    const child = new ManagedProcess([program, ...args], options);
    const output = collectTail(KEPT_OUTPUT, child.stdout, child.stderr);
    const end = (): void => void child.tree.stop();
    const limit = limitMs && setTimeout(end, limitMs);
    this.#stop.addEventListener('abort', end);
    const exit = await child.finished();
    clearTimeout(limit);
    this.#stop.removeEventListener('abort', end);
    await child.stop();
    this.#stop.throwIfAborted();
    return exit.code === 0 ? undefined : `It ${describeExit(exit)}.\n${stripVTControlCharacters(output())}`;
  }

  #write(sources: Sources): void {
    for (const [file, text] of sources) writeFileSync(join(this.dir, file), text);
  }
}
