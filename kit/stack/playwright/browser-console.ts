import type { BrowserContext } from '@playwright/test';

const MAX_LINES = 2000;

/** Collects the console, uncaught errors and failed requests of a context. Returns a reader of the last lines. */
export function recordConsole(context: BrowserContext): () => string {
  const lines: string[] = [];
  const add = (kind: string, text: string): void => {
    if (lines.push(`${new Date().toISOString()} ${kind}: ${text}`) > MAX_LINES) lines.shift();
  };
  context.on('console', (message) => add(message.type(), `${message.text()} (${message.location().url})`));
  context.on('weberror', (event) => add('uncaught', event.error().stack ?? event.error().message));
  context.on('requestfailed', (request) =>
    add('request failed', `${request.method()} ${request.url()} ${request.failure()?.errorText}`),
  );
  context.on('response', (response) => {
    if (response.status() < 400) return;
    add('request failed', `${response.request().method()} ${response.url()} ${response.status()}`);
  });
  return () => lines.join('\n') || 'The browser logged nothing.';
}
