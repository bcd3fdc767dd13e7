import type { StepOf } from '../../format/flow.ts';
import { splitRequest } from '../../format/patterns.ts';
import { givenTo } from '../environment.ts';
import type { Expressions } from './expressions.ts';
import { call, object, quote } from './syntax.ts';

type Checkpoint = StepOf<'checkpoint'>;

/** The statements that skip a checkpoint, inside its `test.step`. */
export function skipStatements({ skip, needs }: Checkpoint, code: Expressions): string[] {
  const skipping = (reason: string): string => `${code.helper('skip')}(step, ${quote(reason)});`;
  if (skip) return [skipping(skip)];
  return [
    ...(needs?.programs ?? []).map(
      (name) => `if (!${code.helper('isInstalled')}(${quote(name)})) ${skipping(`${name} is not installed.`)}`,
    ),
    ...(needs?.env ?? []).map((name) => `if (!process.env.${name}) ${skipping(`${name} is not set.`)}`),
  ];
}

/** `request` is the code of the context that sends a call. */
export function checkStatement(step: Checkpoint, request: string, code: Expressions, timeout?: string): string {
  const json = (value: unknown): string | undefined => (value === undefined ? undefined : code.json(value, step.scope));
  if (step.run) {
    const env = givenTo(step).map(({ name, parts, isOptional }) => [
      name,
      isOptional ? `${code.helper('ifSet')}(() => ${code.parts(parts)})` : code.parts(parts),
    ]);
    return `await ${call(code.helper('run'), [quote(step.run)], {
      cwd: code.path(step.cwd ?? '.', step),
      env: env.length > 0 ? object(Object.fromEntries(env)) : undefined,
      exitCode: json(step.exitCode),
      contains: json(step.contains),
      timeout,
    })};`;
  }
  const { method = 'GET', url } = splitRequest(step.call ?? '');
  return `await ${call(code.helper('expectAnswer'), [request, quote(method), code.url(url, step.scope)], {
    headers: json(step.headers),
    data: json(step.body ?? undefined),
    status: json(step.status),
    contains: json(step.contains),
    json: json(step.json),
    timeout,
  })};`;
}
