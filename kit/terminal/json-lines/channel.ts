import { z } from 'zod';
import { parseJson } from '../../common/index.ts';

const LONGEST_LINE = 1_000_000;
const KEPT_INVALID_LINES = 5;

const replySchema = z.object({
  screen: z.object({ name: z.string().nullish(), frame: z.string() }),
  callbacks: z.record(z.string(), z.array(z.array(z.unknown()))).nullish(),
});

export type Reply = z.output<typeof replySchema>;

/**
 * Pairs commands with their answers. The lines carry no id, so only one command can be open at a time. It stays open
 * until a valid line arrives that began after the command was sent, however long that takes.
 */
export class Channel {
  /** The last lines that were no valid answer. */
  readonly invalidLines: string[] = [];
  readonly #write: (line: string) => void;
  readonly #onReply: (reply: Reply) => void;
  #line = '';
  #lineIsOld = false;
  #isOpen = false;

  constructor(write: (line: string) => void, onReply: (reply: Reply) => void) {
    this.#write = write;
    this.#onReply = onReply;
  }

  /** Whether a command waits for its answer. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  send(command: object): void {
    this.#isOpen = true;
    this.#lineIsOld = this.#line !== '';
    this.#write(`${JSON.stringify(command)}\n`);
  }

  receive(text: string): void {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.#endLine();
      if (this.#line.length <= LONGEST_LINE) this.#line += piece;
    }
  }

  #endLine(): void {
    const [line, isOld] = [this.#line, this.#lineIsOld];
    this.#line = '';
    this.#lineIsOld = false;
    const reply = line.trim() && parse(line);
    if (typeof reply === 'object') {
      if (!isOld) this.#isOpen = false;
      this.#onReply(reply);
    } else if (reply && this.invalidLines.push(`${line.slice(0, 200)}  (${reply})`) > KEPT_INVALID_LINES)
      this.invalidLines.shift();
  }
}

/** Returns the reply, or a string that says what is wrong with the line. */
function parse(line: string): Reply | string {
  if (line.length > LONGEST_LINE) return `longer than ${LONGEST_LINE} characters`;
  const json = parseJson(line);
  if (json === undefined) return 'not JSON';
  const { data, error } = replySchema.safeParse(json);
  return data ?? `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`;
}
