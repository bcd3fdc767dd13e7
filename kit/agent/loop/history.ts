import type { ModelMessage, ToolResultPart } from 'ai';
import type { ToolCall } from '../model/model.ts';
import { estimateTokens } from '../model/usage.ts';
import type { ToolResult } from '../tool-context.ts';

const MOST_TOKENS = 12_000;

/** One answer of the model with the result of each of its calls. It is kept or dropped whole, so no call loses its result. */
export interface Turn {
  said: ModelMessage[];
  results: { call: ToolCall; result: ToolResult }[];
}

/** What a model is shown of its run. */
export class History {
  readonly #task: string;
  readonly #entries: (Turn | string)[] = [];

  constructor(task: string) {
    this.#task = task;
  }

  /** A text is a message of the user, and is never dropped. */
  add(entry: Turn | string): void {
    this.#entries.push(entry);
  }

  /** Only the last result that shows the page keeps it. `state` stands in for turns that no longer fit. */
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

/** A provider's signature of its thinking is long, and no text that the model reads. */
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
  // As the user's, since not every provider takes a picture in a tool's result.
  const picture: ModelMessage[] = image
    ? [{ role: 'user', content: [{ type: 'image', image, mediaType: 'image/jpeg' }] }]
    : [];
  return [...said, { role: 'tool', content }, ...picture];
}

/** The page's part is marked off, and cannot close its own mark. */
export function textOf({ text, page }: ToolResult, withPage = true): string {
  return page && withPage ? `${text}\n<page>\n${page.replace(/<(?=\/?page)/gi, '‹')}\n</page>` : text;
}
