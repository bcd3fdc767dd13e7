import type { BrowserContext } from '@playwright/test';

const MAX_LINES = 2000;
const MAX_LINE_BYTES = 20_000;

/** Collects the console, uncaught errors and failed requests of a context. Returns a reader of the last lines. */
export function recordConsole(context: BrowserContext): () => string {
  const lines: string[] = [];
  const add = (kind: string, text: string): void => {
    const bytes = Buffer.from(text);
    const kept = bytes.length > MAX_LINE_BYTES ? `${bytes.toString('utf8', 0, MAX_LINE_BYTES)} [line cut]` : text;
    if (lines.push(`${new Date().toISOString()} ${kind}: ${kept}`) > MAX_LINES) lines.shift();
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
