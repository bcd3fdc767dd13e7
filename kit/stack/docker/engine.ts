import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { codeOf } from '../../common/index.ts';

/** The variables that lead a client to one engine, whichever `docker context` is current. */
export type EngineVariables = Record<string, string>;

export interface EngineProblem {
  cause: string;
  fix: string;
  isInstalled: boolean;
}

interface Context {
  Endpoints?: { docker?: { Host?: string } };
  TLSMaterial?: { docker?: string[] };
  Storage?: { TLSPath?: string };
}

const ANSWER_SECONDS = 10;
const ON_THIS_MACHINE = /^(unix|npipe):|^(tcp|https?):\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/;

/** Runs the `docker` command, with a time limit. A failure is returned, and not thrown. */
export function askDocker(...args: string[]): { output: string; failure?: string; isMissing: boolean } {
  const options = { encoding: 'utf8', timeout: ANSWER_SECONDS * 1000, windowsHide: true } as const;
  const { status, stdout, stderr, error } = spawnSync('docker', args, options);
  const code = codeOf(error);
  const said = code === 'ETIMEDOUT' ? `no answer within ${ANSWER_SECONDS} s` : stderr?.trim().split('\n').at(-1);
  const failure = status === 0 ? undefined : said || error?.message || `exit code ${status}`;
  return { output: stdout?.trim() ?? '', failure, isMissing: code === 'ENOENT' };
}

/**
 * The variables of the engine that the `docker` command uses. There are none for a client without contexts, such as
 * Podman's.
 */
export function currentEngine(): EngineVariables {
  const { output, failure } = askDocker('context', 'inspect', '--format', '{{json .}}');
  const context: Context = !failure && output.startsWith('{') ? JSON.parse(output) : {};
  const host = context.Endpoints?.docker?.Host;
  if (!host) return {};
  const certificates = !process.env.DOCKER_HOST && context.TLSMaterial?.docker && context.Storage?.TLSPath;
  return {
    DOCKER_HOST: host,
    ...(certificates && { DOCKER_TLS_VERIFY: '1', DOCKER_CERT_PATH: join(certificates, 'docker') }),
  };
}

/** The engine's id, which is the same whichever address the engine is reached at. */
export function engineId(): string {
  return askDocker('info', '--format', '{{.ID}}').output;
}

export function hasCompose(): boolean {
  return !askDocker('compose', 'version').failure;
}

/** Why stacks cannot run on Docker here, or undefined if they can. */
export function engineProblem(): EngineProblem | undefined {
  const host = currentEngine().DOCKER_HOST;
  if (host && !ON_THIS_MACHINE.test(host)) {
    const cause = `the Docker engine at ${host} is on another machine, where tests cannot reach its ports`;
    return { cause, fix: 'Choose a local one with "docker context use" or DOCKER_HOST', isInstalled: true };
  }
  const { failure, isMissing } = askDocker('version');
  if (isMissing) return { cause: 'Docker is not installed', fix: 'Install it', isInstalled: false };
  if (failure) {
    const at = host ? ` at ${host}` : '';
    return /permission denied/i.test(failure)
      ? { cause: `this user may not use the Docker engine${at}`, fix: 'Join the group "docker"', isInstalled: true }
      : { cause: `no Docker engine answers${at}`, fix: 'Start Docker', isInstalled: true };
  }
  if (hasCompose()) return undefined;
  return { cause: 'Docker has no "compose" command', fix: 'Install its Compose plugin', isInstalled: true };
}
