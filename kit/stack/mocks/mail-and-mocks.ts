import { once } from 'node:events';
import { ignoreError, type Redact } from '../../common/index.ts';
import type { Attachment } from '../config.ts';
import type { TimelineEvent } from '../evidence/evidence.ts';
import type { StackInfo } from '../supervisor/protocol.ts';
import { mailAttachment, requestsAttachment } from './evidence.ts';
import type { MockHandler } from './handlers.ts';
import { InboxClient } from './inbox.ts';
import { type DefaultHandlers, MockClient } from './mock.ts';
import type { MockCalls, ReceivedMail } from './protocol.ts';

const LAST_ANSWER_MS = 500;
const MOST_LINKS = 20;

export interface MailAndMocksSource {
  info(): StackInfo;
  supervisor(): { readMail(known: string[]): Promise<ReceivedMail[] | null>; emptyMail(): Promise<boolean> };
}

interface OpenRequest {
  call: AbortController;
  /** Resolves once the request has been broken off. */
  ended: Promise<null>;
  reader?: ReadableStreamDefaultReader<Uint8Array>;
}

/** A worker's side of a stack's mail and mocks. The life cycle calls `empty`, `problems` and `evidence`. */
export class MailAndMocks {
  readonly inbox: InboxClient;
  readonly #source: MailAndMocksSource;
  readonly #defaults: Record<string, DefaultHandlers>;
  readonly #mocks = new Map<string, MockClient>();
  readonly #saved: Map<string, MockHandler[]>[] = [];
  readonly #open = new Map<string, OpenRequest>();
  #mayHaveInbox = true;

  constructor(source: MailAndMocksSource, defaults: Record<string, DefaultHandlers> = {}) {
    this.#source = source;
    this.#defaults = defaults;
    this.inbox = new InboxClient((known) => source.supervisor().readMail(known));
  }

  /** The supervisor makes these calls, from the moment that the stack starts. */
  readonly calls: MockCalls = {
    answerRequest: async (request) => {
      const call = new AbortController();
      const open: OpenRequest = { call, ended: once(call.signal, 'abort').then(() => null) };
      this.#open.set(request.id, open);
      const answer = await Promise.race([this.#client(request.mock).answer(request, call), open.ended]);
      if (!answer || answer.response.type === 'error') return null;
      const { status, statusText, headers, body } = answer.response;
      open.reader = body?.getReader();
      return { status, statusText, headers: [...headers], problem: answer.problem };
    },
    readResponse: async (id) => {
      const open = this.#open.get(id);
      if (!open?.reader) return open ? { chunk: '', done: true } : null;
      // A stream that fails is how a handler scripts a connection that breaks.
      const part = await Promise.race([open.reader.read(), open.ended]).catch(ignoreError("reading a mock's answer"));
      return part ? { chunk: Buffer.from(part.value ?? []).toString('base64'), done: part.done } : null;
    },
    endRequest: (id) => {
      const open = this.#open.get(id);
      this.#open.delete(id);
      open?.call.abort();
      open?.reader?.cancel().catch(ignoreError("cancelling a mock's answer"));
    },
  };

  mock(name: string): MockClient {
    const { workflow, services } = this.#source.info();
    const names = Object.keys(services).filter((service) => services[service]?.mock === 'http');
    if (names.includes(name)) return this.#client(name);
    const others = names.length > 0 ? ` It has ${names.join(', ')}.` : '';
    throw new Error(`${workflow} has no mock "${name}".${others} Give a service of that name "x-mock: http".`);
  }

  /** Forgets all mail and all requests, and goes back to the default handlers. */
  async empty({ keepsHandlers = false } = {}): Promise<void> {
    if (this.#mayHaveInbox) this.#mayHaveInbox = await this.#source.supervisor().emptyMail();
    this.inbox.forget();
    for (const [name, mock] of this.#mocks) {
      mock.exchanges = [];
      if (!keepsHandlers) mock.startOver(this.#saved.at(-1)?.get(name));
    }
  }

  /** Goes on with the mail, requests and handlers of the test before. */
  resume(): void {
    for (const mock of this.#mocks.values()) mock.resume();
  }

  /** Gives the present handlers to every test, until `discardSavedHandlers`. */
  saveHandlers(): void {
    this.#saved.push(new Map([...this.#mocks].map(([name, { handlers }]) => [name, handlers])));
  }

  discardSavedHandlers(): void {
    this.#saved.pop();
  }

  /** Waits for the app to finish its requests. A test's handler that never answers is broken off, as it would keep the app waiting. */
  withoutHoldingUp<Result>(finishing: Promise<Result>): Promise<Result> {
    const timer = setInterval(() => {
      for (const mock of this.#mocks.values()) mock.breakOff();
    }, LAST_ANSWER_MS);
    return finishing.finally(() => clearInterval(timer));
  }

  /** Ends the test's handlers, and names the requests that could not be answered. */
  problems(): string[] {
    const mocks = [...this.#mocks.values()];
    for (const mock of mocks) mock.endTest();
    const failed = mocks.flatMap(({ exchanges }) =>
      exchanges.filter(({ problem, isReported }) => problem && !isReported),
    );
    for (const exchange of failed) exchange.isReported = true;
    return [...new Set(failed.flatMap(({ problem }) => problem ?? []))];
  }

  /** The test's mail and requests, as masked files and as events. */
  async evidence(redact: Redact): Promise<{ attachments: Attachment[]; events: TimelineEvent[] }> {
    const mails = (await this.inbox.received().catch(ignoreError('reading the inbox for a report'))) ?? [];
    const attachments = mailAttachment(
      mails.map(({ message }) => message),
      redact,
    );
    const events = mails.map(
      ({ time, recipients, message }): TimelineEvent => ({
        kind: 'mail',
        time,
        to: recipients,
        subject: message.subject,
        links: message.links.slice(0, MOST_LINKS),
      }),
    );
    for (const [mock, { exchanges }] of this.#mocks) {
      attachments.push(...requestsAttachment(mock, exchanges, redact));
      for (const { time, request, status } of exchanges)
        events.push({ kind: 'call', time, mock, method: request.method, path: request.path, status });
    }
    return { attachments, events };
  }

  #client(name: string): MockClient {
    const defaults = Object.hasOwn(this.#defaults, name) ? this.#defaults[name] : undefined;
    const mock = this.#mocks.get(name) ?? new MockClient(name, defaults);
    this.#mocks.set(name, mock);
    return mock;
  }
}
