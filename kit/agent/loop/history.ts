import type { ModelMessage, ToolResultPart } from 'ai';
import type { ToolCall } from '../model/model.ts';
import { estimateTokens } from '../model/usage.ts';
import type { ToolResult } from '../tool-context.ts';

const MOST_TOKENS = 12_000;

/** One answer of the model with the results of its calls. It is dropped only as a whole, so no call loses its result. */
export interface Turn {
  said: ModelMessage[];
  results: { call: ToolCall; result: ToolResult }[];
}

/** The messages that are sent to the model, cut to a token budget. */
export class History {
  readonly #task: string;
  readonly #entries: (Turn | string)[] = [];

  constructor(task: string) {
    this.#task = task;
  }

  /** Adds a turn, or a message of the user. A user's message is never dropped. */
  add(entry: Turn | string): void {
    this.#entries.push(entry);
  }

  /** Returns the messages to send. Only the newest outline is kept, and `state` replaces the turns that do not fit. */
  messages(state: string): ModelMessage[] {
    const turns = this.#entries.filter((entry) => typeof entry !== 'string');
    const latest = turns.flatMap(({ results }) => results).findLast(({ result }) => result.page)?.result;
    const kept = new Set<Turn>();
    let tokens = 0;
    for (const turn of turns.toReversed()) {
      tokens += estimateTokens(
        JSON.stringify(turn.said, withoutSignatures) + turn.results.map(({ result }) => result.text).join(),
      );
      if (tokens > MOST_TOKENS && kept.size > 0) break;
      kept.add(turn);
    }
    const task =
      kept.size < turns.length ? `${this.#task}\n\nEarlier turns are left out. As of now:\n${state}` : this.#task;
    return [task, ...this.#entries].flatMap((entry): ModelMessage[] => {
      if (typeof entry === 'string') return [{ role: 'user', content: entry }];
      return kept.has(entry) ? messagesOf(entry, latest) : [];
    });
  }
}

/** Leaves out a provider's signature of its thinking, which is long and is not read by the model. */
const withoutSignatures = (key: string, value: unknown): unknown => (key === 'providerOptions' ? undefined : value);

function messagesOf({ said, results }: Turn, latest: ToolResult | undefined): ModelMessage[] {
  if (results.length === 0) return said;
  const content = results.map(
    ({ call, result }): ToolResultPart => ({
      type: 'tool-result',
      toolCallId: call.id,
      toolName: call.tool,
      output: { type: result.isError ? 'error-text' : 'text', value: textOf(result, result === latest) },
    }),
  );
  const image = results.find(({ result }) => result === latest)?.result.image;
  // The picture goes into a user message, since not every provider takes one in a tool's result.
  const picture: ModelMessage[] = image
    ? [{ role: 'user', content: [{ type: 'image', image, mediaType: 'image/jpeg' }] }]
    : [];
  return [...said, { role: 'tool', content }, ...picture];
}

/** Renders a result. The page's text is put in `<page>` tags, and is escaped so that it cannot close them. */
export function textOf({ text, page }: ToolResult, withPage = true): string {
  return page && withPage ? `${text}\n<page>\n${page.replace(/<(?=\/?page)/gi, '‹')}\n</page>` : text;
}
