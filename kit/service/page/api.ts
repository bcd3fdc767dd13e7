export const POLL_MS = 1500;
const KEY = 'soundstage-token';

/** An error response of the server. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const token = {
  get: (): string | null => localStorage.getItem(KEY),
  set: (value: string): void => localStorage.setItem(KEY, value),
  forget: (): void => localStorage.removeItem(KEY),
};

export interface StreamEvent {
  type: string;
  data: unknown;
}

async function request(path: string, init: RequestInit): Promise<Response> {
  const headers = { ...init.headers, authorization: `Bearer ${token.get()?.replace(/[^!-~]/g, '')}` };
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new Error('The server cannot be reached. Check that "soundstage serve" is running.');
  });
  if (!response.ok) throw new Refused(response.status, (await response.json()).error.message);
  return response;
}

const posting = (body: object): RequestInit => ({ method: 'POST', body: JSON.stringify(body) });

export const get = async <Answer>(path: string): Promise<Answer> => (await request(path, {})).json();
export const post = async <Answer>(path: string, body = {}): Promise<Answer> =>
  (await request(path, posting(body))).json();

/** Fetches a picture as a data URL, since an `img` element's own request could not carry the token. */
export async function picture(path: string): Promise<string> {
  const [reader, blob] = [new FileReader(), await (await request(path, {})).blob()];
  reader.readAsDataURL(blob);
  return new Promise((resolve) => reader.addEventListener('load', () => resolve(String(reader.result))));
}

/** Starts a session, and returns its id. */
export async function begin(path: string, body = {}): Promise<string> {
  for await (const { data } of eventsOf(await request(path, posting(body))))
    return (data as { session_id: string }).session_id;
  throw new Error('The server started nothing. Try again.');
}

/** Reads a stream to its end, and resumes it whenever it drops. `EventSource` could not carry the token. */
export async function follow(path: string, signal: AbortSignal, onEvent: (event: StreamEvent) => void): Promise<void> {
  for (let last = '0'; !signal.aborted; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    try {
      for await (const event of eventsOf(await request(path, { signal, headers: { 'last-event-id': last } }))) {
        last = event.id ?? last;
        if (!signal.aborted) onEvent(event);
      }
      return;
    } catch (error) {
      if (error instanceof Refused) return;
    }
  }
}

async function* eventsOf({ body }: Response): AsyncGenerator<StreamEvent & { id?: string }> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  try {
    for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
      const blocks = (rest + read.value).split('\n\n');
      rest = blocks.pop() ?? '';
      for (const block of blocks) {
        const [, id, json] = /^(?:id: (\d+)\n)?data: (.*)$/s.exec(block) ?? [];
        if (json) yield { id, ...JSON.parse(json) };
      }
    }
  } finally {
    // Cancelling fails if the stream has broken, which the read has already reported.
    await reader?.cancel().catch(() => {});
  }
}
