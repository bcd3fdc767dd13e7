import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestInfo,
  type TestType,
} from '@playwright/test';
import { attach, hasFailed, withFoundBrowser } from '../../stack/index.ts';
import { checkedOptions } from '../arguments.ts';
import { spyOnFiles } from '../files/file-spy.ts';
import { createProject } from '../files/temp-project.ts';
import { startJsonLines } from '../json-lines/json-lines-terminal.ts';
import { type McpServer, startMcpServer } from '../mcp.ts';
import { startTerminal } from '../pty/pty-terminal.ts';
import type { Terminal } from '../terminal.ts';
import type { WaitOptions } from '../waiting.ts';

/** These fixtures end or remove all that they have made when the test ends. */
export interface TerminalFixtures {
  terminal: { start: typeof startTerminal; startJsonLines: typeof startJsonLines };
  files: { project: typeof createProject; spy: typeof spyOnFiles };
  mcp: { start: typeof startMcpServer };
}

/** The default time-out also has to cover a program's start-up, which is slow on a busy machine. */
const TIMEOUT = 10_000;

function withTimeout<T extends WaitOptions>(options: T | undefined): Partial<T> {
  return { ...checkedOptions(options), timeout: options?.timeout ?? TIMEOUT };
}

/** Playwright's `test`, with `terminal`, `files` and `mcp`. `mergeTests` joins it with the one that has `stack`. */
export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & TerminalFixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
> = base.extend<TerminalFixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads from it which fixtures are needed
  async files({}, use) {
    const made: { close(): Promise<void> }[] = [];
    const kept = <T extends (typeof made)[number]>(one: T): T => {
      made.push(one);
      return one;
    };
    await use({
      project: (options) => kept(createProject(options)),
      spy: (dir, options) => kept(spyOnFiles(dir, options)),
    });
    await Promise.all(made.map((one) => one.close()));
  },

  // `terminal` and `mcp` depend on `files`, so that programs end before their folders are removed.
  async terminal({ files: _ }, use, testInfo) {
    const started = new StartedPrograms<Terminal>();
    await use({
      start: (program, args, options) => started.add(startTerminal(program, args, withTimeout(options))),
      startJsonLines: (program, args, options) => started.add(startJsonLines(program, args, withTimeout(options))),
    });
    await started.close(testInfo, 'terminal', async (terminal, name) => {
      await attach(testInfo, { name: `${name}.svg`, contentType: 'image/svg+xml', body: terminal.toSvg() });
      const body = terminal.toAsciicast();
      await attach(testInfo, { name: `${name}.cast`, contentType: 'application/x-asciicast', body });
    });
  },

  async mcp({ files: _ }, use, testInfo) {
    const started = new StartedPrograms<McpServer>();
    await use({
      start: (program, args, options) => started.add(startMcpServer(program, args, withTimeout(options))),
    });
    await started.close(testInfo, 'mcp-server', (server, name) =>
      attach(testInfo, { name: `${name}.log`, contentType: 'text/plain', body: server.stderr }),
    );
  },

  launchOptions: [
    ({ launchOptions, browserName }, use, { project }) => use(withFoundBrowser(launchOptions, browserName, project)),
    { scope: 'worker', box: true },
  ],
});

/** The programs that a test has started, including those that are still starting when it times out. */
class StartedPrograms<T extends { close(): Promise<void> }> {
  readonly #all: Promise<T>[] = [];

  add(starting: Promise<T>): Promise<T> {
    this.#all.push(starting);
    return starting;
  }

  async close(
    testInfo: TestInfo,
    kind: string,
    attachEvidence: (one: T, name: string) => Promise<void>,
  ): Promise<void> {
    const all = (await Promise.allSettled(this.#all)).flatMap((result) =>
      result.status === 'fulfilled' ? [result.value] : [],
    );
    try {
      for (const [index, one] of hasFailed(testInfo) ? all.entries() : [])
        await attachEvidence(one, `${kind}-${index + 1}`);
    } finally {
      await Promise.all(all.map((one) => one.close()));
    }
  }
}
