import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import type { AddressGuard } from './guard.ts';

const URL_START = /[a-z][a-z\d+.-]*:\/\/[^\s'"`/?#;|&()<>\\]+/gi;
/**
 * These programs are left alone: Playwright's workers have their own guard, and the supervisor rewrites addresses
 * itself.
 */
const OWN_PROGRAM = /[\\/]playwright[\\/]lib[\\/]|[\\/]supervisor[\\/]main\.js$/;
const BLOCKING_CALLS = ['execSync', 'execFileSync', 'spawnSync'] as const;

interface SpawnRequest {
  args: string[];
  envPairs?: string[];
}

/**
 * No guard can see into another program, such as curl, psql or a seed script. So the URLs in its arguments and its
 * environment are replaced when it starts. Returns the function that undoes it.
 */
export function guardChildren(guard: AddressGuard): () => void {
  const inText = (text: string): string => text.replace(URL_START, (url) => guard.urlForChild(url));
  const inVariable = (pair: string): string => (pair.startsWith('SOUNDSTAGE_') ? pair : inText(pair));

  // All calls that do not block end in this method, which Node's types leave out.
  const prototype = childProcess.ChildProcess.prototype as unknown as { spawn(request: SpawnRequest): unknown };
  const { spawn } = prototype;
  prototype.spawn = function (request) {
    const { args, envPairs } = request;
    if (args.some((argument) => OWN_PROGRAM.test(argument))) return spawn.call(this, request);
    return spawn.call(this, { ...request, args: args.map(inText), envPairs: envPairs?.map(inVariable) });
  };

  const originals = Object.fromEntries(BLOCKING_CALLS.map((name) => [name, childProcess[name]]));
  for (const [name, original] of Object.entries(originals)) {
    const guarded = (command: string, ...rest: unknown[]): unknown => {
      const args = rest.filter(Array.isArray).map((list) => list.map((argument) => inText(String(argument))));
      const options = rest.find((one) => one && typeof one === 'object' && !Array.isArray(one)) as { env?: object };
      const variables = Object.entries(options?.env ?? process.env).filter(([, value]) => value !== undefined);
      const env = variables.map(([key, value]) => [key, inVariable(`${key}=${value}`).slice(key.length + 1)]);
      return Reflect.apply(original, childProcess, [
        inText(command),
        ...args,
        { ...options, env: Object.fromEntries(env) },
      ]);
    };
    Object.assign(childProcess, { [name]: guarded });
  }
  syncBuiltinESMExports();

  return () => {
    prototype.spawn = spawn;
    Object.assign(childProcess, originals);
    syncBuiltinESMExports();
  };
}
