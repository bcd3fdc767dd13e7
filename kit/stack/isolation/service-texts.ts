import { asMapping } from '../compose/merge.ts';
import { mapValues } from '../compose/model.ts';
import type { ComposeService } from '../compose/service.ts';

export type Environment = ComposeService['environment'];

export interface TextChange {
  /** `label` says what the text is for: the name of its variable, or the word before it in a command. */
  text(text: string, label: string): string;
  /** Runs before `text`, and changes variables that only have a meaning together, such as DB_HOST and DB_PORT. */
  variables?(environment: Environment): Environment;
}

export function changeVariables(environment: Environment, change: TextChange): Environment {
  const together = change.variables?.(environment) ?? environment;
  return mapValues(together, (value, name) => value && change.text(value, name));
}

function changeWords<T extends string[]>(words: T, change: TextChange): T {
  return words.map((word, index) => change.text(word, words[index - 1] ?? '')) as T;
}

const HOOKS = ['pre_start', 'post_start', 'pre_stop'];

/**
 * Applies `change` to a container's variables, command and build arguments. `besideServer` is applied to its hooks and
 * its health check, which run beside the server in the container.
 */
export function changeContainerTexts(
  service: ComposeService,
  change: TextChange,
  besideServer = change,
): ComposeService {
  const { environment, command, entrypoint, build, healthcheck } = service;
  const { test } = asMapping(healthcheck);
  const hooks = HOOKS.flatMap((key) => {
    const list = service[key];
    return Array.isArray(list) ? [[key, list.map((hook) => changeHook(hook, besideServer))]] : [];
  });
  return {
    ...service,
    ...Object.fromEntries(hooks),
    ...(Array.isArray(test) && { healthcheck: { ...asMapping(healthcheck), test: changeWords(test, besideServer) } }),
    environment: changeVariables(environment, change),
    ...(Array.isArray(command) && { command: changeWords(command, change) }),
    ...(Array.isArray(entrypoint) && { entrypoint: changeWords(entrypoint, change) }),
    ...(build?.args && { build: { ...build, args: changeVariables(build.args, change) } }),
  };
}

function changeHook(hook: { command?: unknown; environment?: Environment }, change: TextChange): object {
  const { command, environment } = hook;
  return {
    ...hook,
    ...(Array.isArray(command) && { command: changeWords(command, change) }),
    ...(environment && { environment: changeVariables(environment, change) }),
  };
}

/**
 * Applies `change` to a process's variables, command and health check. The service's variables are merged into those of
 * `x-process`.
 */
export function changeProcessTexts(service: ComposeService, change: TextChange): ComposeService {
  const block = service['x-process'];
  if (!block) return service;
  const environment = changeVariables({ ...service.environment, ...block.environment }, change);
  const healthcheck = block.healthcheck && changeWords(block.healthcheck, change);
  return {
    ...service,
    'x-process': { ...block, environment, command: changeWords(block.command, change), healthcheck },
  };
}
