export type ProviderName = 'gemini' | 'claude';

/** What the model does with one request. Each provider's module puts it into that provider's wire format. */
export type Outcome =
  | { kind: 'answer'; text: string }
  | { kind: 'cut-off'; text: string }
  | { kind: 'refusal' }
  /** Gemini blocks the prompt itself. Claude has only the refusal. */
  | { kind: 'blocked' }
  | { kind: 'rate-limit'; retryAfterSeconds?: number }
  | { kind: 'overloaded' };

/** A reply that is `held` is sent when the test releases it. Silence is never broken. */
export type Reply = (Outcome & { held?: boolean }) | { kind: 'silence' };

export interface Image {
  mediaType: string;
  base64: string;
}

/** What a request asked, whichever the provider. */
export interface Question {
  model: string;
  /** The level or the budget of thinking that Gemini was given. */
  thinking?: string | number;
  prompt: string;
  images: Image[];
}

export interface RecordedRequest extends Partial<Question> {
  provider: ProviderName;
  call: 'generate' | 'list-models';
  key: string | null;
  /** Milliseconds since 1970. */
  at: number;
}

/** The keys that the mock accepts start with this. */
export const VALID_KEY_PREFIX = 'test-key';

/** The replies to give, in order, and the requests so far. */
export class Script {
  replies: Reply[] = [];
  requests: RecordedRequest[] = [];
  #held: (() => void)[] = [];

  hold(): Promise<void> {
    return new Promise((release) => this.#held.push(release));
  }

  /** Lets the oldest held reply go. False when none is held. */
  release(): boolean {
    const oldest = this.#held.shift();
    oldest?.();
    return oldest !== undefined;
  }

  reset(): void {
    this.replies = [];
    this.requests = [];
    this.#held = [];
  }
}
