import { EventEmitter } from 'node:events';
import type { Debugger, Profiler } from 'node:inspector';
import type { CDPSession } from '@playwright/test';
import { type Counts, PRECISE } from './raw-data.ts';

/** A DevTools connection to a page or a web worker. */
export interface Connection {
  send<Result>(method: string, parameters?: object): Promise<Result>;
  on<Event>(event: string, listener: (event: Event) => void): unknown;
}

export type ParsedScript = Debugger.ScriptParsedEventDataType;

/** Counts what runs in one page or web worker. */
export class BrowserTarget {
  readonly #connection: Connection;
  readonly #hashes = new Map<string, string>();

  /** `onScript` is told of each script, and returns whether to count it. */
  constructor(connection: Connection, onScript: (script: ParsedScript) => boolean) {
    this.#connection = connection;
    connection.on<ParsedScript>('Debugger.scriptParsed', (script) => {
      // After a navigation to another process, ids are used again.
      if (onScript(script)) this.#hashes.set(script.scriptId, script.hash);
      else this.#hashes.delete(script.scriptId);
    });
  }

  async start(): Promise<void> {
    await Promise.all([
      this.#connection.send('Profiler.enable'),
      this.#connection.send('Profiler.startPreciseCoverage', PRECISE),
      this.#connection.send('Debugger.enable'),
    ]);
  }

  /** Unlike Playwright's `evaluate`, this does not count as a user's gesture. */
  async evaluate(expression: string): Promise<void> {
    await this.#connection.send('Runtime.evaluate', { expression });
  }

  /** Returns what has run since the last call. */
  async take(): Promise<Counts['scripts']> {
    const { result } =
      await this.#connection.send<Profiler.TakePreciseCoverageReturnType>('Profiler.takePreciseCoverage');
    return result.flatMap(({ scriptId, functions }) => {
      const hash = this.#hashes.get(scriptId);
      return hash ? [{ hash, functions }] : [];
    });
  }
}

/** Playwright has no DevTools session for a worker, so the messages go through that of its page. */
export function connectToWorker(page: CDPSession, sessionId: string): Connection {
  const events = new EventEmitter();
  const unanswered = new Map<number, (error: { message: string } | undefined, result?: unknown) => void>();
  let lastId = 0;
  page.on('Target.receivedMessageFromTarget', (received) => {
    if (received.sessionId !== sessionId) return;
    const { id, error, result, method, params } = JSON.parse(received.message);
    if (method) events.emit(method, params);
    unanswered.get(id)?.(error, result);
    unanswered.delete(id);
  });
  page.on('Target.detachedFromTarget', (detached) => {
    if (detached.sessionId === sessionId)
      for (const end of unanswered.values()) end(new Error('The worker is closed.'));
  });
  return {
    on: (event, listener) => events.on(event, listener),
    send: <Result>(method: string, params?: object) =>
      new Promise<Result>((resolve, reject) => {
        const id = ++lastId;
        unanswered.set(id, (error, result) => (error ? reject(new Error(error.message)) : resolve(result as Result)));
        const message = JSON.stringify({ id, method, params });
        page.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
      }),
  };
}
