import { setTimeout as pause } from 'node:timers/promises';
import type { APIRequestContext } from '@playwright/test';
import { type StepOf, timeoutOf } from '../format/flow.ts';
import { splitRequest } from '../format/patterns.ts';
import type { Values } from './values.ts';

const AGAIN_MS = [20, 50, 100, 250, 500];
const SHOWN = 1000;

/** A GET is asked again until it fits, as an expectation is. Anything else may change something, and is sent once. */
export async function call(step: StepOf<'checkpoint'>, request: APIRequestContext, values: Values): Promise<void> {
  const { method = 'GET', url } = splitRequest(step.call ?? '');
  const { headers, body, json, contains } = values.json(
    { headers: step.headers, body: step.body, json: step.json, contains: step.contains },
    step.scope,
  );
  const address = values.url(url, step.scope);
  const timeout = timeoutOf(step);
  const deadline = performance.now() + timeout;

  for (let attempt = 0; ; attempt++) {
    // A redirect would take the headers to wherever it leads, and hide the status.
    const response = await request.fetch(address, {
      method,
      headers,
      data: body ?? undefined,
      timeout,
      maxRedirects: 0,
    });
    const text = await response.text();
    const problem =
      statusProblem(response.status(), step.status) ??
      (contains !== undefined && !text.includes(contains) ? `does not contain "${contains}"` : undefined) ??
      (json === undefined ? undefined : jsonProblem(text, json));
    if (!problem) return;
    const wait = AGAIN_MS[attempt] ?? 1000;
    if (method !== 'GET' || performance.now() + wait > deadline)
      throw new Error(`The answer to ${method} ${address} ${problem}:\n${values.redact(text).slice(0, SHOWN)}`);
    await pause(wait);
  }
}

function statusProblem(status: number, expected: number | undefined): string | undefined {
  const fits = expected ? status === expected : status >= 200 && status < 300;
  return fits ? undefined : `has the status ${status}, where ${expected ?? '200 to 299'} was expected`;
}

function jsonProblem(text: string, expected: unknown): string | undefined {
  let actual: unknown;
  try {
    actual = JSON.parse(text);
  } catch {
    return 'is not JSON';
  }
  const difference = firstDifference(actual, expected, '');
  return difference && `has ${difference}`;
}

/** By the rules of `toMatchObject`: an object may have more keys, and a list has the same length. */
function firstDifference(actual: unknown, expected: unknown, path: string): string | undefined {
  const differs = (found: string, wanted: string): string =>
    `${found}${path && ` at ${path}`}, where ${wanted} was expected`;
  const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
  if (!isObject(expected) || !isObject(actual) || Array.isArray(expected) !== Array.isArray(actual))
    return actual === expected
      ? undefined
      : differs(JSON.stringify(actual)?.slice(0, 100) ?? 'nothing', JSON.stringify(expected));
  if (Array.isArray(expected) && actual.length !== expected.length)
    return differs(`a list of ${actual.length}`, `one of ${expected.length}`);
  return Object.entries(expected)
    .map(([key, value]) =>
      firstDifference(actual[key], value, Array.isArray(expected) ? `${path}[${key}]` : `${path}.${key}`),
    )
    .find(Boolean);
}
