/* The functions that a spec may need at its end. Each does what its counterpart in ../../run does. */

import { NOT_INHERITED } from '../../../terminal/index.ts';

export interface Helper {
  code: string;
  imports?: Record<string, string[]>;
}

const PLAYWRIGHT = '@playwright/test';

export const HELPERS = {
  env: {
    code: `function env(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(\`The flow needs the environment variable \${name}, which is not set.\`);
  return value;
}`,
  },

  filledEnv: {
    code: `function filledEnv(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(\`The flow needs the environment variable \${name}, which is not set.\`);
  return value;
}`,
  },

  ifSet: {
    code: `/** A variable that lacks its value matters only to a command that names it. */
function ifSet(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}`,
  },

  here: {
    imports: { 'node:path': ['dirname', 'resolve'] },
    code: `function here(...path: string[]): string {
  return resolve(dirname(test.info().file), ...path);
}`,
  },

  escapeRegExp: {
    code: `function escapeRegExp(text: string): string {
  return text.replace(/[\\\\^$.*+?()[\\]{}|]/g, '\\\\$&');
}`,
  },

  urlPattern: {
    code: `/** A path fits on any origin, a query or fragment counts only if written, * is any text and :id any segment. */
function urlPattern(written: TemplateStringsArray, ...values: string[]): RegExp {
  const plain = (text: string) =>
    escapeRegExp(text.replace(/[^!-~]+/g, encodeURI))
      .replace(/\\\\[()]|[!'~]/g, (sign) => \`(\${sign}|%\${Buffer.from(sign.slice(-1)).toString('hex').toUpperCase()})\`)
      .replaceAll('%20', '(%20|\\\\+)');
  const wild = (text: string) => plain(text).replaceAll('\\\\*', '.*').replace(/(?<=\\/):\\w+/g, '[^/?#]+');
  const whole = String.raw({ raw: written }, ...values);
  const start = whole.startsWith('/') ? '^\\\\w+://[^/]+' : /^[#?]/.test(whole) ? '' : '^';
  const end = whole.includes('#') ? '$' : whole.includes('?') ? '(#|$)' : '([?#]|$)';
  return new RegExp(start + String.raw({ raw: written.map(wild) }, ...values.map(plain)) + end);
}`,
  },

  shows: {
    imports: { [PLAYWRIGHT]: ['errors', 'type Locator'] },
    code: `async function shows(element: Locator, options: Parameters<Locator['waitFor']>[0] = {}): Promise<boolean> {
  try {
    await element.waitFor({ timeout: 2000, ...options });
    return true;
  } catch (error) {
    if (error instanceof errors.TimeoutError) return false;
    throw error;
  }
}`,
  },

  fillSecret: {
    imports: { [PLAYWRIGHT]: ['type Locator'] },
    code: `/** fill() would put the secret into the title of its step. */
async function fillSecret(field: Locator, secret: string, options?: { timeout: number }): Promise<void> {
  await field.clear(options);
  await field.focus(options);
  const type = (element: HTMLElement, text: string) => {
    element.style.setProperty('-webkit-text-security', 'disc');
    return element.ownerDocument.execCommand('insertText', false, text);
  };
  if (!(await field.evaluate(type, secret, options))) throw new Error('A secret can be typed only into a field for text.');
}`,
  },

  maskInErrors: {
    code: `function maskInErrors(...names: string[]): void {
  const spellings = names
    .flatMap((name) => process.env[name] || [])
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      encodeURI(secret),
      new URLSearchParams({ '': secret }).toString().slice(1),
      JSON.stringify(secret).slice(1, -1),
      secret.replace(/["\\\\]/g, '\\\\$&'),
      Buffer.from(secret).toString('base64').replace(/=+$/, ''),
    ])
    .sort((a, b) => b.length - a.length);
  // The colours of a diff can stand in the middle of a secret.
  const mask = (text = '') => spellings.reduce((rest, one) => rest.replaceAll(one, '***'), stripVTControlCharacters(text));
  for (const error of test.info().errors) Object.assign(error, { message: mask(error.message), stack: mask(error.stack) });
}`,
    imports: { 'node:util': ['stripVTControlCharacters'] },
  },

  answerDialogs: {
    imports: { [PLAYWRIGHT]: ['type Page'] },
    code: `function answerDialogs(page: Page): { accept: boolean } {
  const dialogs = { accept: false };
  page.on('dialog', (dialog) => {
    const answer = dialogs.accept || dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss();
    // The page may have closed.
    answer.catch(() => {});
  });
  return dialogs;
}`,
  },

  watchRequests: {
    imports: { [PLAYWRIGHT]: ['type Page', 'type Request'], 'node:timers/promises': ['setTimeout'] },
    code: `function watchRequests(page: Page) {
  const made: Request[] = [];
  page.on('request', (request) => made.push(request));
  return {
    forget: () => made.splice(0),
    /** Of the first that fits, so that an app's own retry cannot cover up a failure. */
    async statusOf(url: RegExp, { method = '', timeout = 5000 } = {}): Promise<number> {
      const fits = (request: Request) => url.test(request.url()) && (!method || request.method() === method);
      const late = setTimeout(timeout, null, { ref: false });
      const request = made.find(fits) ?? (await page.waitForRequest(fits, { timeout }));
      const response = await Promise.race([request.response(), late]);
      if (!response) throw new Error(\`\${request.url()} got no answer: \${request.failure()?.errorText ?? 'timed out'}.\`);
      return response.status();
    },
  };
}`,
  },

  skip: {
    imports: { [PLAYWRIGHT]: ['type TestStepInfo'] },
    code: `function skip(step: TestStepInfo, reason: string): void {
  test.info().annotations.push({ type: 'skipped checkpoint', description: \`\${step.titlePath.at(-1)}: \${reason}\` });
  step.skip(true, reason);
}`,
  },

  isInstalled: {
    imports: { 'node:fs': ['accessSync', 'constants', 'statSync'], 'node:path': ['delimiter', 'resolve'] },
    code: `function isInstalled(program: string): boolean {
  return (program.includes('/') ? [''] : (process.env.PATH ?? '').split(delimiter)).some((folder) => {
    try {
      accessSync(resolve(folder, program), constants.X_OK);
      return statSync(resolve(folder, program)).isFile();
    } catch {
      return false;
    }
  });
}`,
  },

  expectAnswer: {
    imports: { [PLAYWRIGHT]: ['type APIRequestContext'], 'node:timers/promises': ['setTimeout'] },
    code: `interface Call {
  headers?: Record<string, string>;
  data?: unknown;
  status?: number;
  contains?: string;
  json?: unknown;
  timeout?: number;
}

/** A GET is asked again until it fits. Anything else may change something, and is sent once. */
async function expectAnswer(request: APIRequestContext, method: string, url: string, call: Call = {}): Promise<void> {
  const { headers, data, status, contains = '', json, timeout = 5000 } = call;
  const deadline = performance.now() + timeout;
  for (let wait = 20; ; wait = Math.min(wait * 2, 1000)) {
    const response = await request.fetch(url, { method, headers, data, timeout, maxRedirects: 0 });
    const text = await response.text();
    const problem =
      ((status ? response.status() !== status : !response.ok()) && \`has the status \${response.status()}\`) ||
      (!text.includes(contains) && \`does not contain "\${contains}"\`) ||
      (json !== undefined && !has(await response.json().catch(() => {}), json) && \`lacks \${JSON.stringify(json)}\`);
    if (!problem) return;
    if (method !== 'GET' || performance.now() + wait > deadline)
      throw new Error(\`The answer to \${method} \${url} \${problem}:\\n\${text}\`);
    await setTimeout(wait);
  }
}

/** An object may have more keys, and a list has the same length. */
function has(actual: unknown, expected: unknown): boolean {
  if (!(actual instanceof Object && expected instanceof Object)) return actual === expected;
  const length = (value: object) => (Array.isArray(value) ? value.length : undefined);
  const hasEntry = ([key, value]: [string, unknown]) => has(Reflect.get(actual, key), value);
  return length(actual) === length(expected) && Object.entries(expected).every(hasEntry);
}`,
  },

  run: {
    imports: {
      'node:child_process': ['spawn'],
      'node:events': ['once'],
      'node:fs': ['existsSync'],
      'node:util': ['stripVTControlCharacters'],
    },
    code: `interface Command {
  cwd: string;
  env?: Record<string, string | undefined>;
  exitCode?: number;
  contains?: string;
  timeout?: number;
}

async function run(line: string, { cwd, env = {}, exitCode = 0, contains = '', timeout = 30_000 }: Command) {
  if (!existsSync(cwd)) throw new Error(\`There is no folder \${cwd}.\`);
  const setByRunners =
    ${NOT_INHERITED};
  const inherited = Object.entries(process.env).filter(([name]) => !setByRunners.test(name));
  const given = Object.entries(env).filter(([, value]) => value !== undefined);
  // The outer shell turns a signal into an exit code, and leads a process group that is ended as a whole.
  const shell = spawn('sh', ['-c', 'sh -c "$0" 2>&1; exit', line], {
    cwd,
    env: Object.fromEntries([...inherited, ...given]),
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  const end = () => {
    try {
      process.kill(-Number(shell.pid), 'SIGKILL');
    } catch {}
  };
  let printed = '';
  shell.on('exit', end).stdout.setEncoding('utf8').on('data', (text) => (printed = (printed + text).slice(-1_000_000)));
  await once(shell, 'close', { signal: AbortSignal.timeout(timeout) }).catch(end);
  const output = stripVTControlCharacters(printed).replaceAll('\\r\\n', '\\n');
  const problem =
    (shell.exitCode === null && \`did not end within \${timeout} ms\`) ||
    (shell.exitCode !== exitCode && \`exited with code \${shell.exitCode}, where \${exitCode} was expected\`) ||
    (!output.includes(contains) && \`did not print "\${contains}"\`);
  if (problem) throw new Error(\`The command \${problem}.\\n\${output}\`);
}`,
  },
} satisfies Record<string, Helper>;

export type HelperName = keyof typeof HELPERS;
